// Puzzles of moves, in Play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, games, keys, middle, pick, press, says, settled, workbench } from "./workbench.js";

const { example, open } = await workbench();
const TOWERS = { kind: "hanoi", puzzle: "[[1,2],[],[]]" };
const moveCount = async (page) => (await games(page))[0].split("\n").length;

test("a peg and then its hole are one move, by clicks or by a drag", () =>
  open("play", { kind: "peg-solitaire", puzzle: "oo_o__\n_oo___" }, async (page) => {
    await pick(page, "(0,0)", "(0,2)");
    assert.equal(await moveCount(page), 1);
    await drag(page, [await middle(page, "(0,2)"), await middle(page, "(0,4)")]);
    await settled(page);
    assert.equal(await moveCount(page), 2);
  }));

test("a tile and then the gap are one move", () =>
  open("play", { kind: "sliding", puzzle: "1 2 3\n0 4 6\n7 5 8" }, async (page) => {
    await pick(page, "(1,1)", "(1,0)");
    assert.equal(await moveCount(page), 1);
  }));

test("a lorry goes as far as it is dragged, wherever it is held", () =>
  open(
    "play",
    { kind: "rush-hour", puzzle: "AAA...\n......\nXX...B\n.....B\n......\n......" },
    async (page) => {
      for (const [from, to, wanted] of [
        [1, 2, /right 1$/],
        [1, 3, /right 2$/],
        [5, 3, /left 2$/],
      ]) {
        await settled(page);
        await drag(page, [await middle(page, `(0,${from})`), await middle(page, `(0,${to})`)]);
        await settled(page);
        assert.match((await games(page))[0], wanted);
      }
    },
  ));

test("a double click on “Do it” is one move", () =>
  open("play", TOWERS, async (page) => {
    await press(page, "Hint");
    await page.getByRole("button", { name: "Do it" }).dblclick();
    await says(page, "1 move");
    await settled(page);
    assert.deepEqual(await games(page), ["12"]);
  }));

test("an arrow key walks after a button was pressed, and a deadly step is refused", () =>
  open("play", { kind: "paganitzu", puzzle: "A E\n  S" }, async (page) => {
    await press(page, "Check");
    await says(page, "No mistakes so far");
    await keys(page, "ArrowDown");
    await says(page, "Al is shot at (1,0)");
    await keys(page, "ArrowRight", "ArrowRight");
    await says(page, "Solved!");
  }));

test("an illegal move gets its reason", async () => {
  await open("play", example("river"), async (page) => {
    await pick(page, "wolf", "boat");
    await says(page, /Not allowed.*row/);
  });
  await open("play", { kind: "numbers", puzzle: "4 0 6" }, async (page) => {
    await keys(page, "Enter", "/", "ArrowRight", "Enter");
    await says(page, /Not allowed.*zero/);
  });
  await open("play", { kind: "peg-solitaire", puzzle: "oo_o" }, async (page) => {
    await pick(page, "(0,3)");
    await says(page, "No move starts there");
  });
});

test("a win in more moves than are needed is told the best count (both browsers)", () =>
  open("play", TOWERS, async (page) => {
    await pick(page, ...[..."1221121323"].map((peg) => `peg ${peg}`));
    await says(page, /it can be done in fewer.*5 moves; the cheapest costs 3/);
  }));

test("the cards of a hand stay where they are", () =>
  open("play", { kind: "numbers", puzzle: "1 2 3 4" }, async (page) => {
    const card = () => page.locator(".board text").getByText("4", { exact: true }).boundingBox();
    await settled(page);
    const before = await card();
    await keys(page, "Enter", "+", "ArrowRight", "Enter");
    assert.equal((await games(page)).length, 1);
    assert.deepEqual(await card(), before);
  }));

test("moves are listed in words", () =>
  open("play", TOWERS, async (page) => {
    await page.getByText("Legal moves").click();
    assert.deepEqual(await page.locator(".moves button").allTextContents(), [
      "Peg 1 to peg 2",
      "Peg 1 to peg 3",
    ]);
  }));

test("a solution is stepped through and animated, and a new puzzle is made", () =>
  open("play", TOWERS, async (page) => {
    await press(page, "Solution");
    await press(page, "Next");
    await says(page, "Peg 1 to peg 2.");
    await press(page, "Animate");
    await says(page, "Step 3 of 3");
    await page.getByLabel("Size").fill("6");
    await page.getByLabel("Difficulty").selectOption("hard");
    await press(page, "New puzzle");
    await page.locator('[data-place="disk 6"]').waitFor();
  }));
