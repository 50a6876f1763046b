// Tests of the rig itself, which uses private parts of Playwright in Firefox.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { checkAccessibility, copy, drag, launch, touchDrag, touchTap, visit } from "./workbench.js";

const PAGE = `<!doctype html><link rel="icon" href="icon">
<textarea rows="9" style="touch-action: none"></textarea><button></button>`;
const server = createServer((request, response) =>
  response.writeHead(200, { "content-type": "text/html" }).end(PAGE),
).listen(0, "127.0.0.1");
after(() => server.close());
await once(server, "listening");
const address = `http://127.0.0.1:${server.address().port}/`;
const browser = await launch();

test("the mouse, a finger and the clipboard give real input (both browsers)", () =>
  visit(
    browser,
    address,
    async (page) => {
      const heard = await page.evaluateHandle(() => {
        const events = [];
        for (const type of ["pointerdown", "pointerup"])
          addEventListener(type, (it) => events.push(`${it.pointerType} ${it.x}`));
        return events;
      });
      const points = [20, 50, 80].map((x) => ({ x, y: 40 }));
      await touchDrag(page, points);
      await touchTap(page, points[1]);
      await drag(page, points);
      assert.equal(
        (await heard.jsonValue()).join(),
        "touch 20,touch 80,touch 50,touch 50,mouse 20,mouse 80",
      );
      await copy(page, "Zoë\n..");
      await page.keyboard.press("Control+v");
      await page.waitForFunction(() => document.querySelector("textarea").value === "Zoë\n..");
    },
    { hasTouch: true },
  ));

test("a fault of accessibility is named (both browsers)", () =>
  visit(browser, address, (page) => assert.rejects(checkAccessibility(page), /button-name/)));

test("an error in any tab fails a visit, unless it is allowed (both browsers)", async () => {
  const log = async (page, openTab) => {
    const tab = await openTab();
    await Promise.all([tab.waitForEvent("console"), tab.evaluate(() => console.error("oops"))]);
  };
  await assert.rejects(visit(browser, address, log), /oops/);
  await visit(browser, address, log, { allow: [/oops/] });
});
