import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { addressOf, launch, pick, press, says, serve, settled, visit } from "./workbench.js";

const { address, ask } = await serve();
const browser = await launch();
const kinds = await (await fetch(`${address}api/kinds`)).json();
const example = (name) => ({ kind: name, ...kinds.find((it) => it.name === name).example });
const file = (name) => readFileSync(`examples/rules/${name}`, "utf8");
const open = (view, puzzle, use, settings) =>
  visit(browser, address + addressOf(view, puzzle), use, settings);

async function keys(page, ...names) {
  await settled(page);
  for (const name of names) await page.keyboard.press(name);
  await settled(page);
}

/** Takes an action as a player would: on the board if it can be, and otherwise from the list. */
async function take(page, controls, action) {
  const control = controls.find((it) => it.action === action);
  for (const place of control.places) await pick(page, place);
  if (control.label && !controls.some((it) => !it.label && it.places[0] === control.places[0]))
    await press(page, control.label);
  else if (control.label) {
    // Each further click gives the place its next value.
    const values = controls.filter((it) => it.label && it.places[0] === control.places[0]);
    for (let click = 0; click < values.indexOf(control); click++)
      await pick(page, control.places[0]);
  } else if (!control.places.length) await press(page, action);
  await settled(page);
}

/** Whether an action just crosses out a value, which a win does not need. */
const rulesOut = (controls, action) =>
  action.includes(" is not ") ||
  controls.some((it) => it.action === action && it.label?.startsWith("not "));

/** What a kind's player marks. Kinds that are alike in that are played alike. */
function marksOf({ name, source }) {
  const found = source?.match(/(?<=^find \w+)\W.*/gm);
  const inCells = found?.join().replace(/\[(?!Edge|Side)\w+\]/, "");
  return inCells?.replace(/\d+\.\..*?(?= as|$)/, "numbers") ?? name;
}

// Of each sort, the one with the shortest example is played.
const longestFirst = kinds.toSorted((a, b) => b.example.puzzle.length - a.example.puzzle.length);
const samples = new Map(
  longestFirst.map((kind) => [process.env.EVERY_KIND ? kind.name : marksOf(kind), kind]),
);
const games = [
  ...[...samples.values()].map(({ name }) => [name, example(name)]),
  ...["light-up", "pegs"].map((name) => [
    `${name}.rules`,
    { kind: "rules", rules: file(`${name}.rules`), puzzle: file(`${name}.txt`) },
  ]),
];
for (const [name, puzzle] of games) {
  test(`${name} is played to the win with the mouse`, () =>
    open("play", puzzle, async (page) => {
      await settled(page);
      const { answer } = await ask({ verb: "solve", ...puzzle });
      let actions = (await ask({ verb: "explain", ...puzzle })).steps.flatMap(
        (it) => it.action?.split("\n") ?? [],
      );
      if (name === "paganitzu-placement" || name === "queens") {
        const cells = answer
          .split("\n")
          .flatMap((row, r) => [...row].map((it, c) => [it, `(${r},${c})`]));
        for (const [symbol, place] of cells.filter(([it]) => "AQS".includes(it)).sort()) {
          for (let click = 0; click < (symbol === "A" ? 2 : 1); click++) await pick(page, place);
        }
        actions = [];
      }
      let turn = await ask({ verb: "play", ...puzzle });
      for (const action of actions) {
        if (turn.status === "won") break;
        if (rulesOut(turn.controls, action)) continue;
        await take(page, turn.controls, action);
        turn = await ask({ verb: "play", ...puzzle, work: turn.work, action });
      }
      await says(page, "Solved!");
    }));
}

test("the keyboard alone colours cells, walks, types digits and builds an expression", async () => {
  await open("play", { kind: "yin-yang", puzzle: "1.\n.0" }, async (page) => {
    await keys(page, "ArrowRight", "ArrowRight", "b", "ArrowDown", "ArrowLeft", "Enter");
    await says(page, "Solved!");
  });
  await open("play", { kind: "paganitzu", puzzle: "A E\n  S" }, async (page) => {
    await keys(page, "ArrowDown");
    await says(page, "Al is shot at (1,0)");
    await keys(page, "ArrowRight", "ArrowRight");
    await says(page, "Solved!");
  });
  await open("play", { kind: "sudoku", puzzle: ".234\n3412\n2143\n4321" }, async (page) => {
    await keys(page, "ArrowLeft", "2");
    await says(page, "Not yet");
    await keys(page, "Backspace", "1");
    await says(page, "Solved!");
  });
  await open("play", { kind: "numbers", puzzle: "4 6" }, async (page) => {
    await keys(page, "Enter", "*", "ArrowRight", "Enter");
    await says(page, "4*6 = 24");
  });
});

test("a hint lights its reasons, a mistake is found, and work survives undo and a reload", () =>
  open("play", example("logic-grid"), async (page) => {
    await press(page, "Hint");
    await says(page, "Direct rule: clue");
    assert.ok(
      (await page.locator(".board .reason").count()) &&
        (await page.locator(".board .fact").count()),
    );
    await press(page, "Do it");
    await pick(page, "Ann & emu");
    await pick(page, "1 & Ann");
    await page.reload();
    await settled(page);
    await press(page, "Check");
    await says(page, "A mistake");
    await keys(page, "Control+z", "Control+z");
    await press(page, "Check");
    await says(page, "No mistakes so far");
    await press(page, "Redo");
    await press(page, "Redo");
    await settled(page);
    await press(page, "Check");
    await says(page, "A mistake");
  }));

test("a clue in English shows its reading, and a plain form corrects it", () => {
  const grid = "seat: 1, 2, 3\nname: Ann, Bo, Cy\n1. Cy sits in the last seat.\n2. ";
  return open("set", { kind: "logic-grid", puzzle: `${grid}Ann sits beside Bo.` }, async (page) => {
    await says(page, "Ambiguous");
    assert.deepEqual(await page.locator(".readings dd").allTextContents(), [
      "Cy is 3",
      "Ann is next to Bo",
    ]);
    await page.getByLabel("Puzzle text").fill(`${grid}Ann is directly before Bo`);
    await says(page, "Unique");
    assert.deepEqual(await page.locator(".readings dd").allTextContents(), ["Cy is 3"]);
  });
});

test("a solution is stepped through and animated, and a new puzzle is made", () =>
  open("play", { kind: "hanoi", puzzle: "[[1,2],[],[]]" }, async (page) => {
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

test("a puzzle is set until it is unique, by touch, and the address holds it", () =>
  open(
    "set",
    { kind: "yin-yang", puzzle: "11\n.." },
    async (page) => {
      const tap = (place) => page.locator(`.board [data-place="${place}"]`).tap();
      await says(page, "Ambiguous");
      assert.equal(await page.locator(".board .open").count(), 2);
      await tap("(1,0)");
      await says(page, "Unique");
      await tap("(1,1)");
      await says(page, "Impossible");
      assert.ok(await page.locator(".board .fault").count());
      await press(page, "Undo");
      await says(page, "Unique");
      await page.reload();
      assert.equal(await page.getByLabel("Puzzle text").inputValue(), "11\n1.");
    },
    { hasTouch: true, viewport: { width: 390, height: 800 } },
  ));

test("a maze's route follows its text", () =>
  open("set", { kind: "paganitzu", puzzle: "A K" }, async (page) => {
    await page.getByRole("alert").filter({ hasText: "no exit" }).waitFor();
    await page.getByLabel("Puzzle text").fill("A K E");
    await says(page, "cost 8");
  }));

test("an error in rules is marked in place, and goes when it is fixed", () =>
  open("write", { kind: "rules", rules: 'find x: 1..9\nrule "big": y > 8' }, async (page) => {
    assert.equal(await page.locator("mark").textContent(), "y");
    await page.getByRole("button", { name: "Line 2" }).click();
    await page.keyboard.type("x");
    await says(page, "Unique");
    assert.equal(await page.locator("mark").count(), 0);
    await press(page, "Play it");
    await pick(page, "x");
    await press(page, "9");
    await says(page, "Solved!");
  }));

test("an address or a file opens, and each format downloads", () =>
  visit(browser, address, async (page) => {
    await page
      .locator(".gallery svg")
      .nth(kinds.length - 1)
      .waitFor();
    await press(page, "Open…");
    await page.getByLabel("Or choose a file").setInputFiles("examples/sokoban/yard.xsb");
    await page.getByRole("button", { name: "Play as sokoban" }).waitFor();
    await page.getByLabel("Paste a puzzle").fill("https://puzz.link/p?yinyang/6/6/002210340i20");
    await press(page, "Play as yin-yang");
    await page.getByText("Download").click();
    for (const [name, start] of Object.entries({
      Text: "https",
      SVG: "<svg",
      PNG: "\x89PNG",
      PDF: "%PDF",
    })) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
      assert.ok(readFileSync(await download.path(), "latin1").startsWith(start), name);
    }
  }));

test("names stay text", () => {
  const name = "<img src=x onerror=alert(1)>";
  return open(
    "play",
    { kind: "logic-grid", puzzle: `a: p, q\nb: "${name}", r\n1. "${name}" is p` },
    async (page) => {
      await press(page, "Hint");
      await says(page, name);
      assert.equal(await page.locator("main img").count(), 0);
    },
  );
});

test("the page's script names no kind", () => {
  const folder = "src/cli/serve/web";
  const script = readdirSync(folder)
    .map((it) => readFileSync(`${folder}/${it}`, "utf8"))
    .join();
  assert.deepEqual(
    kinds.filter(({ name }) => new RegExp(`["'\`]${name}["'\`]`).test(script)),
    [],
  );
});

test("a look at the rules keeps the puzzle, and one of several solutions is shown", () =>
  open("play", example("queens"), async (page) => {
    await page.getByRole("link", { name: "Rules" }).click();
    await says(page, "Ambiguous");
    await page.getByRole("link", { name: "Play" }).click();
    await page.getByRole("heading", { name: "Queens" }).waitFor();
    await press(page, "Solution");
    await press(page, "Animate");
    await page.locator(".board.won").waitFor();
  }));
