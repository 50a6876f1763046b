// Real input from a mouse, a finger and the clipboard. A point is `{x, y}` in the viewport.

import { browserName } from "./browser.js";

/** Presses at the first point, moves to each of the others, and lets go at the last. */
export async function drag(page, [first, ...rest], { button = "left" } = {}) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down({ button });
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up({ button });
}

async function touchInChromium(page, [first, ...rest]) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(({ x, y }) => ({ x, y })),
    });
  await send("touchStart", first);
  for (const point of rest) await send("touchMove", point);
  // A finger that leaves at speed flings, and Chromium takes the next tap as the end of that.
  if (rest.length) await page.waitForTimeout(120);
  await send("touchEnd");
  await session.detach();
}

/** Playwright's own `tap` does nothing over BiDi, so this takes its private session. */
async function touchInFirefox(page, points) {
  const session = page._connection.toImpl(page).delegate._session;
  const [first, ...rest] = points.map(({ x, y }) => ({ type: "pointerMove", x, y }));
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  await session.send("input.performActions", {
    context: session.sessionId,
    actions: [
      {
        type: "pointer",
        id: "finger",
        parameters: { pointerType: "touch" },
        actions: [first, down, ...rest, up],
      },
    ],
  });
}

/** As `drag`, with one finger. The visit needs `hasTouch`. */
export const touchDrag = browserName === "firefox" ? touchInFirefox : touchInChromium;

export const touchTap = (page, point) => touchDrag(page, [point]);

/** Copies `text` with Ctrl-C in another tab, so that `page` keeps its focus and its selection. */
export async function copy(page, text) {
  const tab = await page.context().newPage();
  await tab.setContent("<textarea></textarea>");
  await tab.locator("textarea").fill(text);
  await tab.keyboard.press("Control+a");
  await tab.keyboard.press("Control+c");
  await tab.close();
  await page.bringToFront();
}
