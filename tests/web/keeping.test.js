// Work is never lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  FAILED_REQUEST,
  follow,
  games,
  keys,
  pick,
  press,
  puzzleText,
  says,
  settled,
  workbench,
} from "./workbench.js";

const { server, at, example, open } = await workbench();
const BOARD = { kind: "yin-yang", puzzle: "....\n....\n...1" };
const marks = (...cells) => cells.map((it) => `${it} is black`).join("\n");

test("a generated game is offered after its tab is closed (both browsers)", () =>
  open("play", example("hanoi"), async (page, openTab) => {
    await page.getByLabel("Size").fill("7");
    await press(page, "New puzzle");
    await page.locator('[data-place="disk 7"]').waitFor();
    await press(page, "Hint");
    await press(page, "Do it");
    await says(page, "1 move");
    await page.close();
    const later = await openTab(at(""));
    await later
      .locator(".recent")
      .getByRole("link", { name: /^Hanoi/ })
      .click();
    await says(later, "1 move");
    await later.locator('[data-place="disk 7"]').waitFor();
  }));

test("puzzles that are only looked at push no game out", () =>
  open("play", BOARD, async (page) => {
    await pick(page, "(0,0)");
    for (let width = 5; width < 40; width++) {
      await page.goto(at("play", { kind: "yin-yang", puzzle: ".".repeat(width) }));
      await page.locator(`[data-place="(0,${width - 1})"]`).waitFor();
    }
    assert.deepEqual(await games(page), [marks("r1c1")]);
  }));

test("one game in two tabs keeps the moves of both (both browsers)", () =>
  open("play", BOARD, async (page, openTab) => {
    const other = await openTab();
    await pick(other, "(0,0)");
    await page.bringToFront();
    await pick(page, "(0,1)");
    await other.bringToFront();
    await pick(other, "(0,2)");
    assert.deepEqual(await games(other), [marks("r1c1", "r1c2", "r1c3")]);
  }));

test("a move that crosses one from another tab is made after it", () =>
  open("play", BOARD, async (page, openTab) => {
    const other = await openTab();
    await Promise.all([settled(page), settled(other)]);
    const held = new Promise((resolve) => page.route("**/api", resolve, { times: 1 }));
    const picking = pick(page, "(0,0)");
    const request = await held;
    await pick(other, "(0,1)");
    await request.continue();
    await picking;
    assert.deepEqual(await games(page), [marks("r1c2", "r1c1")]);
  }));

test("an undo while the server is stopped loses nothing (both browsers)", async () => {
  const undoInVain = async (page) => {
    await pick(page, "(0,0)", "(0,1)");
    await server.stop();
    await press(page, "Undo");
    await says(page, "cannot be reached");
    await server.start();
    await pick(page, "(0,2)");
    await page.getByText("cannot be reached").waitFor({ state: "hidden" });
  };
  const settings = { allow: [FAILED_REQUEST] };
  await open(
    "play",
    BOARD,
    async (page) => {
      await undoInVain(page);
      assert.deepEqual(await games(page), [marks("r1c1", "r1c2", "r1c3")]);
    },
    settings,
  );
  await open(
    "set",
    BOARD,
    async (page) => {
      await undoInVain(page);
      assert.equal(await puzzleText(page), "111.\n....\n...1");
    },
    settings,
  );
});

test("a draft in Set and its history outlast the gallery and a reload (both browsers)", () =>
  open("set", BOARD, async (page) => {
    await pick(page, "(0,0)", "(0,1)");
    await follow(page, "Gallery");
    await follow(page, "Set");
    await settled(page);
    await page.reload();
    await keys(page, "Control+z");
    assert.equal(await puzzleText(page), "1...\n....\n...1");
    await page.goto(at("set", BOARD));
    await page.getByRole("link", { name: "Go on with your edits" }).click();
    await page.locator(".reminder").waitFor({ state: "detached" });
    await keys(page, "Control+y");
    assert.equal(await puzzleText(page), "11..\n....\n...1");
  }));

test("a draft in Rules and its history outlast the gallery", () => {
  const rules = 'find x: 1..9\nrule "big": x > 7';
  return open("write", { kind: "rules", rules }, async (page) => {
    const editor = page.getByLabel("Rules", { exact: true });
    await editor.fill(rules.replace("7", "8"));
    await follow(page, "Gallery");
    await follow(page, "Rules");
    await says(page, "Unique");
    await editor.press("Control+z");
    await says(page, "Ambiguous");
    assert.equal(await editor.inputValue(), rules);
  });
});

test("My puzzles lists each sort of work, which can be renamed, deleted and brought back", () =>
  open("play", BOARD, async (page) => {
    await pick(page, "(0,0)");
    await follow(page, "Set");
    await page.getByRole("heading", { name: "Set a puzzle" }).waitFor();
    await pick(page, "(1,1)");
    await follow(page, "Rules");
    await page.getByLabel("Rules", { exact: true }).fill("find x: 1..2");
    await follow(page, "My puzzles");
    const names = ["Games in progress", "Puzzles you set", "Rule files you wrote"];
    const list = (name) => page.getByRole("region", { name });
    for (const name of names) await list(name).getByLabel("Name").fill(`<b>${name}`);
    await list(names[0]).getByRole("button", { name: "Delete" }).click();
    assert.deepEqual(await games(page), []);
    await press(page, "Bring it back");
    await list(names[0]).getByRole("link", { name: "Open" }).click();
    await pick(page, "(0,1)");
    await page.goto(at("mine"));
    await page.reload();
    for (const name of names)
      assert.equal(await list(name).getByLabel("Name").inputValue(), `<b>${name}`);
  }));

test("the games of a collection's levels share its text", () => {
  const puzzle = "; A level\n#######\n#@ $ .#\n#######\n\n".repeat(300);
  return open("play", { kind: "sokoban", puzzle, options: { level: 1 } }, async (page) => {
    for (const level of [1, 2, 3]) {
      await page.getByText(`Puzzle ${level} of 300`).waitFor();
      await keys(page, "ArrowRight");
      await press(page, "Next puzzle");
    }
    const stored = () => page.evaluate(() => JSON.stringify(localStorage).length);
    assert.ok((await stored()) < 1.5 * puzzle.length);
    await follow(page, "My puzzles");
    await page.getByRole("link", { name: "Open" }).last().click();
    await page.getByText("Puzzle 1 of 300").waitFor();
    await says(page, "1 move");
    await follow(page, "My puzzles");
    for (let left = 3; left; left--)
      await page.getByRole("button", { name: "Delete" }).first().click();
    assert.equal(await stored(), "{}".length);
  });
});

test("a full store is reported, and nothing in it is dropped", () =>
  open("play", BOARD, async (page) => {
    await pick(page, "(0,0)");
    await page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size;) {
        try {
          localStorage.setItem(`${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await pick(page, "(0,1)", "(0,2)", "(0,3)", "(1,0)");
    await page.getByRole("alert").getByText("no room").waitFor();
    assert.match((await games(page))[0], /^r1c1 is black/);
  }));

test("a game is listed as won until its last move is undone", () =>
  open("play", { kind: "yin-yang", puzzle: "11\n0." }, async (page) => {
    const isListedIn = async (name) => {
      await follow(page, "My puzzles");
      await page.getByRole("region", { name }).getByRole("link", { name: "Open" }).click();
    };
    await pick(page, "(1,1)");
    await isListedIn("Games you won");
    await keys(page, "Control+z");
    await isListedIn("Games in progress");
  }));
