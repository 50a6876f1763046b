// Drags, crosses, pencil marks and typing, in Play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANDS, put } from "./hands.js";
import { drag, games, keys, middle, pick, press, says, settled, workbench } from "./workbench.js";

const { example, open } = await workbench();
const SUDOKU = { kind: "sudoku", puzzle: "...4\n3412\n2143\n4321" };
const work = async (page) => (await games(page))[0] ?? "";

for (const [way, [handFor, settings]] of Object.entries(HANDS)) {
  const played = (name, puzzle, use) =>
    test(`${name}, by ${way} (both browsers)`, () =>
      open("play", puzzle, (page) => use(page, handFor(page)), settings));

  played(
    "a drag shades or crosses out, and is undone whole",
    { kind: "nonogram", puzzle: "top: 2 / 1 / 1\nleft: 3 / 1" },
    async (page, hand) => {
      await hand.trace(["(0,0)", "(0,2)"]);
      await hand.pen("shaded", "cross");
      await hand.trace(["(1,1)", "(1,2)"]);
      assert.deepEqual((await work(page)).match(/\w*shaded/g), [
        "shaded",
        "shaded",
        "shaded",
        "unshaded",
        "unshaded",
      ]);
      await keys(page, "Control+z");
      assert.equal((await work(page)).split("\n").length, 3);
      await hand.pen("shaded", "shaded");
      await hand.tap("(1,0)");
      await says(page, "Solved!");
    },
  );

  played(
    "a drag draws a loop through cells, and another takes a line away",
    { kind: "masyu", puzzle: "b . .\n. . .\n. . b" },
    async (page, hand) => {
      await hand.trace(["(1,0)", "(1,2)"]);
      assert.equal(await work(page), "r2c1–r2c2 has a line\nr2c2–r2c3 has a line");
      await hand.trace(["(1,2)", "(1,0)"]);
      assert.equal(await work(page), "");
      await hand.trace(["(0,0)", "(0,2)", "(2,2)", "(2,0)", "(0,0)"]);
      await says(page, "Solved!");
    },
  );

  played(
    "a drag draws a loop along the grid lines",
    { kind: "slitherlink", puzzle: "3 3" },
    async (page, hand) => {
      const start = ["(0,0)", -0.5, -0.5];
      await hand.trace([
        start,
        ["(0,1)", 0.5, -0.5],
        ["(0,1)", 0.5, 0.5],
        ["(0,0)", -0.5, 0.5],
        start,
      ]);
      await says(page, "Solved!");
    },
  );

  played(
    "drags paint the regions of a division",
    { kind: "shikaku", puzzle: "4 . .\n. . 2" },
    async (page, hand) => {
      await hand.pen("regions", "new region");
      await hand.trace(["(0,0)", "(0,1)", "(1,1)", "(1,0)"]);
      await says(page, "Solved!");
    },
  );

  played(
    "pencil marks are no mistake, but a value that is ruled out may be",
    SUDOKU,
    async (page, hand) => {
      const tool = (name) => ({ name, gesture: "pencil", values: [] });
      await put(hand, tool("pencil marks"), "(0,0)", "2");
      await hand.write("3");
      assert.equal(await work(page), "maybe r1c1 is 2\nmaybe r1c1 is 3");
      await keys(page, "!");
      await says(page, "No mistakes so far");
      await put(hand, tool("ruled out"), "(0,0)", "1");
      await keys(page, "!");
      await says(page, "A mistake");
    },
  );
}

test("a click steps through shade, cross and nothing, and the right button crosses out", () =>
  open("play", example("nonogram"), async (page) => {
    for (const wanted of ["r1c1 is shaded", "r1c1 is unshaded", ""]) {
      await pick(page, "(0,0)");
      assert.equal(await work(page), wanted);
    }
    await drag(page, [await middle(page, "(0,0)"), await middle(page, "(0,1)")], {
      button: "right",
    });
    await settled(page);
    assert.equal(await work(page), "r1c1 is unshaded\nr1c2 is unshaded");
  }));

test("a click on an empty cell and then 1 give 1, however few numbers there are", async () => {
  const fewest = [
    { kind: "futoshiki", puzzle: ". . .\n. . .\n. . ." },
    { kind: "binairo", puzzle: "....\n....\n....\n...." },
  ];
  for (const puzzle of [SUDOKU, ...fewest])
    await open("play", puzzle, async (page) => {
      await pick(page, "(0,0)");
      assert.equal(await work(page), "");
      await keys(page, "1", "1");
      assert.equal(await work(page), "r1c1 is 1");
    });
});

test("digits spell a number, which is undone whole", () =>
  open("play", example("hidato"), async (page) => {
    await settled(page);
    await pick(page, await page.locator(".board .live").first().getAttribute("data-place"));
    await keys(page, "1", "2");
    assert.match(await work(page), /is 12$/);
    await keys(page, "Control+z");
    assert.equal(await work(page), "");
  }));

test("a key on a given goes nowhere, and the player is told why (both browsers)", () =>
  open("play", SUDOKU, async (page) => {
    await pick(page, "(0,0)", "(0,3)");
    await keys(page, "2");
    await says(page, "That is part of the puzzle");
    assert.equal(await work(page), "");
  }));

test("the board hears its keys after any button", () =>
  open("play", SUDOKU, async (page) => {
    await pick(page, "(0,0)");
    for (const name of ["Check", "Hint", "Restart", "digit"]) {
      await press(page, name);
      await keys(page, "ArrowRight", "2");
      assert.equal(await work(page), "r1c2 is 2", name);
      await keys(page, "Backspace", "ArrowLeft");
    }
  }));

test("a full board that breaks a rule says so, and lights the place", () =>
  open("play", { kind: "sudoku", puzzle: ".234\n3412\n2143\n4321" }, async (page) => {
    await keys(page, "ArrowLeft", "2");
    await says(page, "Not yet");
    await page.getByRole("list", { name: "Colours" }).getByText("a mistake").waitFor();
    await keys(page, "1");
    await says(page, "Solved!");
  }));

test("a hint comes in stages, with axes and a key, and a double click makes it once (both browsers)", () =>
  open("play", example("sudoku"), async (page) => {
    await keys(page, "?");
    await says(page, "Hint 1 of 3");
    assert.equal(await page.locator(".board .fact").count(), 0);
    await press(page, "Tell me more");
    await says(page, /Hint 2 of 3.*The technique is/);
    await press(page, "Hint");
    await page.locator(".board .fact").waitFor();
    assert.ok(await page.locator(".board .reason").count());
    assert.deepEqual(await page.locator(".key li").allTextContents(), [
      "the reasons",
      "what follows",
    ]);
    assert.match(await page.locator(".board").textContent(), /r9.*c9/s);
    await page.getByRole("button", { name: "Do it" }).dblclick();
    await settled(page);
    assert.equal((await work(page)).split("\n").length, 1);
  }));
