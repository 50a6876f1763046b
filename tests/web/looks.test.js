// Every view fits a phone, and passes the automatic check of accessibility.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  PHONE,
  browserName,
  checkAccessibility,
  follow,
  keys,
  pick,
  press,
  says,
  settled,
  spot,
  workbench,
} from "./workbench.js";

const { at, example, open } = await workbench();
const ZEBRA = { kind: "logic-grid", puzzle: readFileSync("examples/logic-grid/zebra.txt", "utf8") };
const NARROW = { ...PHONE, viewport: { width: 360, height: 720 } };

/** Whether the whole of something is on the screen, and nothing lies over its corners. */
const isInView = (locator) =>
  locator.evaluate((it) => {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    const corners = [
      [left + 9, top + 9],
      [right - 9, bottom - 9],
    ];
    return corners.every((corner) => it.contains(document.elementFromPoint(...corner)));
  });

async function wholeHint(page) {
  await settled(page);
  for (const words of ["Hint 1", "Hint 2", "Do it"]) {
    await press(page, "Hint");
    await says(page, words);
  }
}

/** Calls `look` at each view, in a state that shows most of it. */
async function tour(page, look) {
  await wholeHint(page);
  await look();
  await pick(page, "(0,1)");
  await keys(page, "3");
  await follow(page, "Set");
  await page.locator(".grade").getByText("Techniques").waitFor();
  await look();
  await page.goto(at("set", ZEBRA));
  await page.getByRole("heading", { name: "Logic grid" }).waitFor();
  await page.locator(".grade").getByText("Techniques").waitFor();
  await look();
  await page.goto(at("play", example("sokoban")));
  await press(page, "Solution");
  await says(page, "Step 0");
  await look();
  await follow(page, "Rules");
  await page.getByLabel("Rules", { exact: true }).fill("find x: y");
  await page.locator("mark").waitFor();
  await look();
  await follow(page, "My puzzles");
  await page.locator(".kept svg").first().waitFor();
  await look();
  await follow(page, "Gallery");
  await page.getByLabel("Search").fill("sudoku");
  await look();
  await press(page, "Open…");
  await look();
}

const SCREENS = { "a desktop (both browsers)": {}, "a narrow phone": NARROW };
if (browserName === "chromium") SCREENS["a dark desktop"] = { colorScheme: "dark" };

for (const [name, settings] of Object.entries(SCREENS))
  test(`every view is accessible, and no wider than ${name}`, () =>
    open(
      "play",
      example("sudoku"),
      (page) =>
        tour(page, async () => {
          const overflow = await page.evaluate(
            () => document.documentElement.scrollWidth - innerWidth,
          );
          assert.ok(overflow <= 0, `${page.url()} is ${overflow} pixels too wide`);
          // Only at the foot of a page does a phone's dock cover nothing.
          await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
          await checkAccessibility(page);
        }),
      settings,
    ));

for (const settings of [PHONE, NARROW])
  test(`at ${settings.viewport.width} pixels, the board, its keypad and the reply are in view`, async () => {
    for (const name of ["sudoku", "slitherlink", "nonogram"])
      await open(
        "play",
        example(name),
        async (page) => {
          await wholeHint(page);
          for (const part of [".board", ".pad", ".dock .message"])
            assert.ok(await isInView(page.locator(part)), `${name}: ${part}`);
          assert.ok((await spot(page, "(0,0)").boundingBox()).width >= 25.9, name);
        },
        settings,
      );
  });

test("a large board keeps cells that can be touched, scrolls to a hint, and can be seen whole", () =>
  open(
    "play",
    example("samurai-sudoku"),
    async (page) => {
      await settled(page);
      assert.ok((await spot(page, "(0,0)").boundingBox()).width >= 25.9);
      await page.locator(".board").evaluate((it) => it.scrollTo(9999, 9999));
      await wholeHint(page);
      const { x, y } = await page.locator(".board .fact").first().boundingBox();
      const frame = await page.locator(".board").boundingBox();
      assert.ok(
        x >= frame.x && x < frame.x + frame.width && y >= frame.y && y < frame.y + frame.height,
      );
      await press(page, "Whole board");
      await page.evaluate(() => scrollTo(0, 0));
      assert.ok(await isInView(page.locator(".board svg")));
    },
    NARROW,
  ));

test("the zebra puzzle's clues are in view beside its grid, and a hint lights one", () =>
  open(
    "play",
    ZEBRA,
    async (page) => {
      await wholeHint(page);
      assert.ok(await isInView(page.locator(".notes p").last()));
      assert.equal(await page.locator(".notes .reason").count(), 1);
    },
    { viewport: { width: 1280, height: 720 } },
  ));
