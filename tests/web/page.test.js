// The gallery, Open, addresses, downloads and messages.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import {
  FAILED_REQUEST,
  copy,
  follow,
  pick,
  press,
  puzzleText,
  says,
  settled,
  workbench,
} from "./workbench.js";

const { server, kinds, at, example, open } = await workbench();
const LINK = "https://puzz.link/p?yinyang/6/6/002210340i20";
const offers = (page) => page.getByRole("button", { name: "Play as" }).allTextContents();

test("the gallery is by family, and is searched by names, other names and rules", () =>
  open("", undefined, async (page) => {
    const shown = () => page.locator("article:visible h3").allTextContents();
    await says(page, `${kinds.length} of ${kinds.length}`);
    await page.locator("article svg").first().waitFor();
    assert.equal(
      await page.locator("section:visible > h2").count(),
      new Set(kinds.map((it) => it.genre)).size,
    );
    await page.getByLabel("Search").fill("LIGHT-UP");
    assert.ok((await shown()).includes("Akari"));
    await page.getByLabel("Search").fill("24");
    assert.ok((await shown()).includes("Numbers"));
    await page.getByLabel("Search").fill("loop");
    await press(page, "Lines");
    assert.ok((await shown()).includes("Masyu") && !(await shown()).includes("Hashi"));
    await press(page, "Moves");
    assert.deepEqual(await shown(), []);
  }));

test("a puzzle is pasted once, and an address opens as its own kind (both browsers)", () =>
  open("", undefined, async (page) => {
    await page.locator("article").first().waitFor();
    await copy(page, LINK);
    await page.keyboard.press("Control+v");
    await says(page, "Play as");
    assert.equal(await page.getByLabel("Paste a puzzle").inputValue(), LINK);
    assert.deepEqual(await offers(page), ["Play as Yin yang"]);
    await press(page, "Play as Yin yang");
    await settled(page);
  }));

test("a one-line Sudoku opens as the few kinds that fit", () =>
  open("", undefined, async (page) => {
    await press(page, "Open…");
    await page.getByLabel("Paste a puzzle").fill(example("sudoku").puzzle.replace(/\s/g, ""));
    await says(page, "Play as");
    const offered = await offers(page);
    assert.ok(offered[0] === "Play as Sudoku" && offered.length <= 3, String(offered));
  }));

test("an address is copied, ends in no dot, and says so if it is cut short (both browsers)", () => {
  const puzzle = { kind: "yin-yang", puzzle: "1..\n..." };
  return open("set", puzzle, async (page, openTab) => {
    await page.getByText("Download or share").click();
    await press(page, "Copy address");
    await says(page, "is copied");
    await page.getByLabel("Title").press("Control+v");
    const address = await page.getByLabel("Title").inputValue();
    for (const it of [address, page.url()]) assert.match(it, /\w$/);
    const other = await openTab(at(""));
    await press(other, "Open…");
    await other.getByLabel("Paste a puzzle").fill(address);
    await follow(other, "Open this address");
    await settled(other);
    await follow(other, "Set");
    assert.equal(await puzzleText(other), puzzle.puzzle);
    await says(await openTab(address.slice(0, -6)), "The end of this address is missing");
    await says(await openTab(address.replace("v=2", "v=3")), "a later Quandary");
  });
});

test("downloads have their own names, a title and a size of paper", () =>
  open("play", { kind: "yin-yang", puzzle: LINK }, async (page) => {
    const download = async (button) => {
      const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
      return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "latin1") };
    };
    await page.getByText("Download or share").click();
    assert.match((await download("Text")).name, /^yin-yang-\w{4}\.txt$/);
    assert.ok((await download("PNG")).text.startsWith("\x89PNG"));
    await page.getByLabel("Title").fill("Week 3 <b>");
    assert.ok((await download("SVG")).text.includes("Week 3 &lt;b&gt;"));
    await page.getByLabel("Paper").selectOption("letter");
    await page.getByLabel("Draw the solution in").check();
    const { name, text } = await download("PDF");
    assert.equal(name, "week-3-b-solution.pdf");
    assert.match(text, /MediaBox ?\[0 0 612 792\]/);
  }));

test("the message that the server is busy goes with the next good reply", () =>
  open(
    "play",
    example("yin-yang"),
    async (page) => {
      const busy = page.getByText("The server is busy");
      await page.getByText("Download or share").click();
      const tries = [
        () => press(page, "SVG"),
        () => press(page, "Check"),
        () => pick(page, "(0,0)"),
        () => press(page, "New puzzle"),
      ];
      for (const attempt of tries) {
        await settled(page);
        await page.route("**/api", (route) => route.fulfill({ status: 503, json: {} }));
        await attempt();
        await busy.waitFor();
        await page.unroute("**/api");
        await attempt();
        await busy.waitFor({ state: "detached" });
      }
    },
    { allow: [FAILED_REQUEST] },
  ));

test("the size box says its format, and a placement its number of snakes", async () => {
  for (const [name, words] of [
    ["slitherlink", /\dx\d/],
    ["hanoi", /disks/i],
  ])
    await open("play", example(name), (page) =>
      page.locator(".field", { hasText: "Size" }).getByText(words).waitFor(),
    );
  const placement = { ...example("paganitzu-placement"), options: { snakes: 2 } };
  await open("play", placement, (page) => page.locator(".caption").getByText("2 snakes").waitFor());
});

test("no message gives command-line advice", async () => {
  const mistakes = [
    ["set", { kind: "battleships", puzzle: "top: 1 1\nleft: 1 1" }],
    ["write", { kind: "rules", rules: "given n: 1..9\nfind x: 1..n" }],
    ["play", { kind: "no-such-kind" }],
  ];
  for (const [view, puzzle] of mistakes)
    await open(view, puzzle, async (page) => {
      await page.locator("main .message.bad").first().waitFor();
      assert.doesNotMatch(
        await page.locator("main").textContent(),
        /--[a-z]|quandary [a-z]|command line/,
      );
    });
});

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

test("names stay text", () => {
  const name = "<img src=x onerror=alert(1)>";
  return open(
    "play",
    { kind: "logic-grid", puzzle: `a: p, q\nb: "${name}", r\n1. "${name}" is p` },
    async (page) => {
      await press(page, "Hint");
      await press(page, "Tell me more");
      await says(page, "Hint 2");
      await press(page, "Tell me more");
      await says(page, name);
      assert.equal(await page.locator("main img").count(), 0);
    },
  );
});

test("the page's script names no kind", () => {
  const folder = "src/cli/serve/web";
  const files = readdirSync(folder, { recursive: true }).filter((it) => it.endsWith(".js"));
  const script = files.map((it) => readFileSync(`${folder}/${it}`, "utf8")).join();
  assert.deepEqual(
    kinds.filter(({ name }) => new RegExp(`["'\`]${name}["'\`]`).test(script)),
    [],
  );
});

test("a look at the rules keeps the puzzle, and one of several solutions is shown", () =>
  open("play", example("queens"), async (page) => {
    await follow(page, "Rules");
    await says(page, "Ambiguous");
    await follow(page, "Play");
    await page.getByRole("heading", { name: "Queens" }).waitFor();
    await press(page, "Solution");
    await press(page, "Animate");
    await page.locator(".board.won").waitFor();
  }));

test("a page that cannot load its kinds can try again", () =>
  open(
    "",
    undefined,
    async (page) => {
      await page.locator("article").first().waitFor();
      await page.route(`${server.address}api/kinds`, (route) => route.abort(), { times: 1 });
      await page.goto(at("mine"));
      await page.reload();
      await press(page, "Try again");
      await page.getByRole("heading", { name: "My puzzles" }).waitFor();
    },
    { allow: [FAILED_REQUEST] },
  ));
