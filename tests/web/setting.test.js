// The Set view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANDS, put } from "./hands.js";
import { keys, pick, press, puzzleText, says, settled, workbench } from "./workbench.js";

const { ask, example, open, toolsOf } = await workbench();
const blank = (side) => Array(side).fill(Array(side).fill(".").join(" ")).join("\n");

/** The regions of a new 5×5 puzzle, each as a walk through all its cells. */
async function regionsOf(kind) {
  const { puzzle } = await ask({ verb: "generate", kind, options: { size: "5", seed: 1 } });
  const rows = puzzle
    .split("\n")
    .slice(-5)
    .map((row) => [...row.replaceAll(" ", "")]);
  const walk = (row, column, label) => {
    if (!label || rows[row]?.[column] !== label) return [];
    rows[row][column] = "";
    const here = `(${row},${column})`;
    const branches = [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ].map(([down, across]) => walk(row + down, column + across, label));
    return [here, ...branches.flatMap((it) => (it.length ? [...it, here] : []))];
  };
  const walks = rows.flatMap((cells, row) =>
    cells.map((_, column) => walk(row, column, cells[column])),
  );
  return walks.filter((it) => it.length);
}

async function paint(hand, regions) {
  for (const cells of regions) await (cells.length > 1 ? hand.trace(cells) : hand.tap(cells[0]));
}

/** Clues that are put on an empty board, and the text that they come to. */
const CLUES = [
  [
    "regions",
    "aqre",
    "regions:\na a\nb b",
    [["number", "(1,1)", "2"]],
    "grid:\n. .\n. 2\nregions:\na a\nb b",
  ],
  [
    "cells, edges and corners alike",
    "galaxies",
    blank(2),
    [["dot", "corner (1,1)", "dot"]],
    "corners:\n. . .\n. o .\n. . .",
  ],
  [
    "margins",
    "nonogram",
    "top: . / . / .\nleft: . / .",
    [
      ["lengths", "left 0", "1 1"],
      ["lengths", "top 2", "2"],
    ],
    "top: . / . / 2\nleft: 1 1 / .",
  ],
  [
    "corners",
    "slant",
    `corners:\n${blank(3)}`,
    [["number", "corner (1,2)", "2"]],
    "corners:\n. . .\n. . 2\n. . .",
  ],
  [
    "edges",
    "consecutive",
    blank(2),
    [["dot", "(0,1)-(1,1)", "dot"]],
    "grid:\n. .\n. .\nedges:\n(0,1) o (1,1)",
  ],
  [
    "cells, one on another",
    "yajilin",
    blank(2),
    [
      ["number", "(0,0)", "1"],
      ["arrow", "(0,0)", "down"],
    ],
    "1↓ .\n.  .",
  ],
];

for (const [way, [handFor, settings]] of Object.entries(HANDS)) {
  const setting = (name, puzzle, use) =>
    test(name.replace("WAY", way), () =>
      open("set", puzzle, (page) => use(page, handFor(page)), settings),
    );

  const loop = { kind: "slitherlink", puzzle: blank(2) };
  setting(
    "a loop puzzle is set by WAY until it is unique (both browsers)",
    loop,
    async (page, hand) => {
      const [number] = await toolsOf(loop);
      await says(page, "Ambiguous");
      await put(hand, number, "(0,0)", "3");
      await put(hand, number, "(1,1)", "0");
      await says(page, "Impossible");
      assert.ok(await page.locator(".board .fault").count());
      await hand.write("1");
      await put(hand, number, "(0,1)", "3");
      await says(page, "Unique");
      await page.locator(".grade").getByText("Techniques").waitFor();
      assert.match(await page.locator(".grade").textContent(), /Difficulty(Easy|Medium|Hard)/);
    },
  );

  setting(
    "a grid of labels is painted by WAY until it is unique",
    { kind: "star-battle", puzzle: "aaaaa\n".repeat(5) },
    async (page, hand) => {
      await paint(hand, await regionsOf("star-battle"));
      await says(page, "Unique");
    },
  );

  const empty = { kind: "norinori", puzzle: `regions:\n${"aaaaa\n".repeat(5)}` };
  setting(
    "a region puzzle is set by WAY until it is unique (both browsers)",
    empty,
    async (page, hand) => {
      await says(page, "Ambiguous");
      await paint(hand, await regionsOf("norinori"));
      await says(page, "Unique");
    },
  );

  setting(
    "a region is extended by WAY",
    { kind: "norinori", puzzle: "regions:\nabb\nabb" },
    async (page, hand) => {
      await hand.pen("regions", "extend region");
      await hand.trace(["(0,0)", "(0,2)"]);
      assert.equal(await puzzleText(page), "regions:\na a a\na b b");
    },
  );

  for (const [where, kind, puzzle, clues, text] of CLUES)
    setting(`clues are put in ${where} by WAY`, { kind, puzzle }, async (page, hand) => {
      const tools = await toolsOf({ kind, puzzle });
      for (const [name, place, value] of clues)
        await put(
          hand,
          tools.find((it) => it.name === name),
          place,
          value,
        );
      assert.equal(await puzzleText(page), text);
    });
}

test("a suggested clue is lit and added", () =>
  open("set", { kind: "yin-yang", puzzle: "11\n.." }, async (page) => {
    await says(page, "Ambiguous");
    assert.equal(await page.locator(".board .open").count(), 2);
    await press(page, "Suggest a clue");
    await page.locator(".board .offer").waitFor();
    await press(page, "Add it");
    await says(page, "Unique");
  }));

test("a puzzle is finished, and keeps its clues", async () => {
  await open("set", { kind: "slitherlink", puzzle: blank(4).replace(".", "3") }, async (page) => {
    await says(page, "Ambiguous");
    await press(page, "Finish my puzzle");
    await says(page, "Unique");
    assert.match(await puzzleText(page), /^3/);
  });
  const grid = "seat: 1, 2, 3\nname: Ann, Bo, Cy\n1. Ann is not 1";
  await open("set", { kind: "logic-grid", puzzle: grid }, async (page) => {
    await says(page, "Ambiguous");
    await press(page, "Finish my puzzle");
    await says(page, "Unique");
    assert.ok((await puzzleText(page)).startsWith(grid));
  });
});

test("regions that are half drawn are finished", () =>
  open(
    "set",
    { kind: "norinori", puzzle: `regions:\naabbb\n${"bbbbb\n".repeat(4)}` },
    async (page) => {
      await press(page, "Finish my puzzle");
      await says(page, "Unique");
      assert.match(await puzzleText(page), /a a b/);
    },
  ));

test("an edit of one level leaves the others", () => {
  const levels = "; One\n######\n#@$. #\n######\n\n; Two\n######\n#@ $.#\n######\n";
  return open("", undefined, async (page) => {
    await press(page, "Open…");
    await page
      .getByLabel("Or choose a file")
      .setInputFiles({ name: "two.xsb", mimeType: "text/plain", buffer: Buffer.from(levels) });
    await press(page, "Set as Sokoban");
    await pick(page, "(1,4)");
    await press(page, "Next puzzle");
    await page.getByText("Puzzle 2 of 2").waitFor();
    await pick(page, "(1,2)");
    assert.equal(await puzzleText(page), levels.replace("$. #", "$.##").replace("@ $", "@#$"));
  });
});

test("a bad value is marked at its field", async () => {
  const isMarked = async (page, label, value, words) => {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
    await page
      .locator(".field", { has: page.getByLabel(label, { exact: true }) })
      .getByRole("alert")
      .filter({ hasText: words })
      .waitFor();
    assert.equal(
      await page.getByLabel(label, { exact: true }).getAttribute("aria-invalid"),
      "true",
    );
  };
  await open("set", example("paganitzu-placement"), async (page) => {
    await isMarked(page, "Snakes", "two", "must be a number");
    await isMarked(page, "Snakes", "-1", "whole number");
  });
  await open("set", example("star-battle"), async (page) => {
    await isMarked(page, "Set", "stars 2", "a name, “=” and a value");
    await isMarked(page, "Set", "stras=2", "stars");
  });
  await open("play", example("sudoku"), (page) => isMarked(page, "Size", "large", "large"));
});

test("a bad grid is marked in its text, and the board waits for a good one", () =>
  open("set", example("slitherlink"), async (page) => {
    await settled(page);
    await page.getByLabel("Puzzle text").fill("1 .\n. 7");
    await page.locator(".board.stale").waitFor();
    assert.equal(await page.locator("mark").textContent(), "7");
    await page.getByLabel("Puzzle text").fill("3 3");
    await says(page, "Unique");
    await pick(page, "(0,0)");
    await keys(page, "7");
    await says(page, "from 0 to 4");
  }));

test("a maze's route follows its text, and its steps are in words", () =>
  open("set", { kind: "paganitzu", puzzle: "A K" }, async (page) => {
    await page.getByRole("alert").filter({ hasText: "no exit" }).waitFor();
    await page.getByLabel("Puzzle text").fill("A K E");
    await says(page, "cost 8");
    assert.match(await page.getByRole("list", { name: "Steps" }).textContent(), /^Step to \(0,1\)/);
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
