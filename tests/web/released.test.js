// What users stored with a released version opens whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { games, keys, puzzleText, settled, workbench } from "./workbench.js";

const stored = JSON.parse(readFileSync("tests/web/stored/276fe7e.json", "utf8"));
const { server, open } = await workbench();

/** Loads an address afresh. */
async function load(page, hash) {
  await page.goto(server.address + hash);
  await page.reload();
}

test("each address opens its puzzle, and is rewritten in today's version", () =>
  open("", undefined, async (page) => {
    for (const { hash, view, puzzle } of stored.addresses.filter((it) => it.puzzle)) {
      await page.goto(server.address + hash);
      await page.waitForURL(/\?v=2&.*&end$/);
      const read = await page.evaluate(async () =>
        JSON.stringify((await import("./address.js")).here()),
      );
      assert.deepEqual(JSON.parse(read), { view, puzzle });
      await page.locator("main svg").first().waitFor();
      if (view === "set") assert.equal(await puzzleText(page), puzzle.puzzle);
      if (view === "write")
        assert.equal(await page.getByLabel("Rules", { exact: true }).inputValue(), puzzle.rules);
      await page.goto(`${server.address}#mine`);
      await page.getByRole("heading", { name: "My puzzles" }).waitFor();
    }
  }));

test("each saved game opens with its work, its undos and its redos (both browsers)", () =>
  open("", undefined, async (page) => {
    await page.evaluate(
      (storage) => Object.assign(localStorage, storage) && undefined,
      stored.storage,
    );
    await load(page, "#mine");
    const played = stored.games.filter((it) => it.undos + it.redos > 0);
    await page
      .locator(".kept")
      .nth(played.length - 1)
      .waitFor();
    assert.deepEqual(await games(page), played.map((it) => it.work).reverse());

    const trails = JSON.parse(stored.storage.games);
    for (const { hash, status, about } of played) {
      await page.goto(`${server.address}#mine`);
      await page.getByRole("heading", { name: "My puzzles" }).waitFor();
      await page.goto(server.address + hash);
      await settled(page);
      assert.equal(await page.locator(".board.won").count(), +(status === "won"), about);
      const { texts, at } = trails[hash.replace("#play", "#")];
      await keys(
        page,
        ...Array(texts.length - 1 - at).fill("Control+y"),
        ...Array(texts.length - 2).fill("Control+z"),
      );
      assert.equal((await games(page))[0], texts[1], about);
      assert.equal(await page.locator(".message.bad:visible").count(), 0, about);
    }
  }));
