import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { addressOf, launch, press, says, serve, visit } from "./workbench.js";

const { address } = await serve();
const browser = await launch();
const GRID = "seat: 1, 2, 3\nname: Ann, Bo, Cy";

const open = (puzzle, use, settings) =>
  visit(browser, address + addressOf("set", { kind: "logic-grid", puzzle }), use, settings);
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const textOf = (page) => page.getByLabel("Puzzle text").inputValue();
const invalid = (page, name) => field(page, name).and(page.locator('[aria-invalid="true"]'));
const rowOf = (page, name) => page.locator(".form-row").filter({ has: field(page, name) });

test("a puzzle is set from nothing, by keyboard, on a narrow screen", () =>
  open(
    "",
    async (page) => {
      await field(page, "Title and story").fill("# <b>Seats</b> {1} $&");
      await page.keyboard.press("Tab");
      await page.keyboard.type("\nseat\n1, 2, 3\nname\nAnn, Bo, Cy");
      await says(page, "Ambiguous");
      await press(page, "Add a clue");
      await page.keyboard.type("Ann is 1\nBo is 2\n");
      await says(page, "Unique");
      assert.equal(
        await textOf(page),
        `# <b>Seats</b> {1} $&\n\n${GRID}\n\n1. Ann is 1\n2. Bo is 2`,
      );
      assert.ok(
        await page.locator(".puzzle-form").evaluate((it) => it.scrollWidth <= it.clientWidth),
      );
    },
    { viewport: { width: 360, height: 720 } },
  ));

test("an error is marked at its field, and what was typed stays", () =>
  open(`\n\n${GRID}\n# A note\n1. Ann is Zed`, async (page) => {
    await invalid(page, "Clue 1").waitFor();
    assert.match(await rowOf(page, "Clue 1").locator("p").textContent(), /Zed/);
    await field(page, "Items of category 2").fill("Ann, Zed");
    await invalid(page, "Items of category 2").waitFor();
    assert.equal(await invalid(page, "Clue 1").count(), 0);
    await field(page, "Items of category 2").fill("Ann, Zed, Cy");
    await field(page, "Name of category 2").fill("seat");
    await invalid(page, "Name of category 2").waitFor();
    assert.equal(
      await textOf(page),
      "seat: 1, 2, 3\nseat: Ann, Zed, Cy\n\n# A note\n1. Ann is Zed",
    );
  }));

test("clues that clash or are spare say so, and removing one renumbers the rest", () =>
  open(`${GRID}\n1. Ann is 1\n2. Ann is 2\n3. Bo is 3\n4. Cy is not 3`, async (page) => {
    await rowOf(page, "Clue 2").getByText("Clashes").waitFor();
    await press(page, "Remove clue 2");
    await rowOf(page, "Clue 3").getByText("Spare").waitFor();
    assert.equal(await field(page, "Clue 2").and(page.locator(":focus")).inputValue(), "Bo is 3");
    await press(page, "Undo");
    await field(page, "Clue 4").waitFor();
  }));

test("pasted lines become clues", () =>
  open(`${GRID}\n1. Cy is 3\n2. Cy is not 1`, async (page) => {
    await field(page, "Clue 1").fill("1. Ann is 1\n\n2) Bo is 2\n");
    assert.equal(await textOf(page), `${GRID}\n\n1. Ann is 1\n2. Bo is 2\n3. Cy is not 1`);
  }));

test("a ZebraLogic puzzle is edited in its own words", () =>
  open(readFileSync("examples/logic-grid/houses.txt", "utf8"), async (page) => {
    await says(page, "Unique");
    assert.equal(await field(page, "Items of category 1").inputValue(), "Ida, Joe, Kim");
    await field(page, "Clue 4").fill("The goat owner is not Ida.");
    await says(page, "Ambiguous");
  }));
