import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, launch, says, serve, visit } from "./workbench.js";

const { address } = await serve();
const browser = await launch();
const START = 'find digit: 1..9\nrule "big": digit > 8\n';

/** Opens a rule file with the caret at its end, once the language's words have come. */
const open = (rules, use, settings) =>
  visit(
    browser,
    address + addressOf("write", { kind: "rules", rules }),
    async (page) => {
      const area = page.getByRole("textbox", { name: "Rules", exact: true });
      await page.locator(".editor .keyword").first().waitFor();
      await area.press("Control+End");
      await use(page, area);
    },
    settings,
  );

const listOf = (page) => page.getByRole("listbox", { name: "Completions" });
const offers = (page) => listOf(page).locator("b").allTextContents();

/** Whether an element's middle is in the window, with nothing over it but a see-through text area. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const stack = element.ownerDocument.elementsFromPoint(x + width / 2, y + height / 2);
    return element.contains(stack.find((it) => it.tagName !== "TEXTAREA"));
  });

test("keywords, built-in words and the file's names are completed", () =>
  open(START, async (page, area) => {
    await page.keyboard.type("ru");
    assert.deepEqual(await offers(page), ["rule"]);
    await page.keyboard.press("Enter");
    await page.keyboard.type(' "small": di');
    assert.deepEqual(await offers(page), ["digit", "distinct", "distance", "Dir", "Division"]);
    await page.keyboard.press("ArrowDown");
    const chosen = listOf(page).getByRole("option", { selected: true });
    assert.match(await chosen.textContent(), /distinct\(…\) Whether no two are equal/);
    assert.equal(await area.getAttribute("aria-activedescendant"), await chosen.getAttribute("id"));
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Tab");
    await page.keyboard.type(" < 9 an");
    await page.keyboard.press("Escape");
    assert.equal(await listOf(page).count(), 0);
    await page.keyboard.type("d tr");
    await listOf(page).getByRole("option").first().click();
    assert.equal(await area.inputValue(), `${START}rule "small": digit < 9 and true`);
    await says(page, "Impossible");
  }));

test("a completion is taken by touch", () =>
  open(
    START,
    async (page, area) => {
      await page.keyboard.type("let a = neigh");
      await listOf(page).getByText("neighbours", { exact: true }).first().tap();
      assert.match(await area.inputValue(), /= neighbours$/);
    },
    { hasTouch: true, viewport: { width: 390, height: 720 } },
  ));

test("the list leaves whole words, strings, comments, new names and Tab alone", () =>
  open(START, async (page, area) => {
    await page.keyboard.type("let a = row");
    assert.deepEqual(await offers(page), ["rows"]);
    await page.keyboard.press("Enter");
    assert.match(await area.inputValue(), /= row\n$/);
    for (const typed of ["# di", '\nrule "a \\" di', "\nlet di"]) {
      await page.keyboard.type(typed);
      assert.equal(await listOf(page).count(), 0, typed);
    }
    await page.keyboard.press("Tab");
    assert.equal(await area.and(page.locator(":focus")).count(), 0);
  }));

test("Enter indents, and keywords are coloured", () =>
  open(START, async (page, area) => {
    await page.keyboard.type('# so:\nrule "r": # why\nnot (\nfalse\nor true)');
    assert.equal(
      await area.inputValue(),
      `${START}# so:\nrule "r": # why\n    not (\n        false\n        or true)`,
    );
    const coloured = await page.locator(".editor .keyword").allTextContents();
    assert.deepEqual(coloured, ["find", "rule", "rule", "not", "false", "or", "true"]);
    await says(page, "Impossible");
  }));

for (const viewport of [
  { width: 1300, height: 800 },
  { width: 390, height: 720 },
]) {
  test(`the first error stays in view at a width of ${viewport.width}`, () =>
    open(
      `${START}${"# A line.\n".repeat(47)}rule "a": wrong\n${"# A line.\n".repeat(49)}`,
      async (page) => {
        const error = page.getByRole("button", { name: "Line 50" });
        await error.waitFor();
        for (const top of [0, 150, 400, 10_000]) {
          await page.locator("html").evaluate((it, top) => it.scrollTo({ top }), top);
          await page.waitForTimeout(200);
          assert.ok(await isInSight(error), `at ${top}`);
        }
        await error.click();
        await page.waitForTimeout(200);
        assert.ok(await isInSight(page.locator(".editor mark")));
        await page.keyboard.press("Control+Home");
        await page.keyboard.press("Enter");
        assert.equal(await page.locator(".errors button").count(), 1);
        assert.equal(await page.locator(".editor mark").textContent(), "wrong");
        await page.getByRole("button", { name: "Line 51" }).waitFor();
      },
      { viewport },
    ));
}

test("an error does not cover the line that is being typed", () =>
  open(
    `${START}${"# A line.\n".repeat(100)}`,
    async (page) => {
      await page.keyboard.type('rule "a": wrong');
      await page.getByRole("button", { name: "Line 103: wrong" }).waitFor();
      await page.waitForTimeout(300);
      assert.ok(await isInSight(page.locator(".editor mark")));
    },
    { viewport: { width: 1300, height: 800 } },
  ));

/** Puts an editor of prose by itself on the page, as `editor`. */
const alone = (text, use) =>
  visit(browser, address, async (page) => {
    await page.getByRole("heading").first().waitFor();
    await page.locator("body").evaluate(async (body, text) => {
      const { Editor } = await import("./editor.js");
      globalThis.editor = new Editor("Text", text, () => {});
      for (const child of body.children) child.hidden = true;
      body.append(globalThis.editor.element);
    }, text);
    await use(page, page.getByRole("textbox"));
  });

test("`set` puts the caret at the change and keeps the scroll; a fault needs no line", () =>
  alone("row\n".repeat(100), async (page, area) => {
    await area.focus();
    const frame = page.locator(".editor");
    await frame.evaluate((it) => (it.scrollTop = 500));
    await page.evaluate(() => globalThis.editor.set(`row\nrow!\n${"row\n".repeat(98)}`));
    await page.evaluate(() => globalThis.editor.mark([{ message: "too slow" }]));
    await page.getByRole("button", { name: "Too slow" }).waitFor();
    assert.equal(await area.evaluate((it) => it.selectionStart), 8);
    assert.equal(await frame.evaluate((it) => it.scrollTop), 500);
  }));

test("prose wraps, and a grid's rows do not", () =>
  alone(`${"some words here ".repeat(60)}\n${"1 . ".repeat(60)}`, async (page, area) => {
    const heightOf = async (at) => (await page.locator(".line").nth(at).boundingBox()).height;
    assert.ok((await heightOf(0)) > 60);
    assert.ok((await heightOf(1)) < 30);
    assert.ok(await area.evaluate((it) => it.scrollHeight <= it.clientHeight + 1));
  }));

test("the reference is searched, and gives no advice on the command line", () =>
  open(START, async (page) => {
    const panel = page.locator(".reference");
    if ((await panel.getAttribute("open")) === null) await panel.locator("> summary").click();
    await panel.getByText("Words for lines").waitFor();
    assert.doesNotMatch(await panel.textContent(), /--[a-z]|quandary /);
    await page.getByRole("searchbox").fill("closed branches");
    await panel.getByText("Found in 1 section").waitFor();
    assert.deepEqual(await panel.locator("dt").allTextContents(), ["loop(line)"]);
    await page.getByRole("searchbox").fill("<b>");
    await panel.getByText("Nothing matches").waitFor();
  }));
