// A server on a free port, and real Chromium on its page.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { chromium } from "playwright-core";

export async function serve(...flags) {
  const program = process.env.QUANDARY ?? "target/release/quandary";
  const server = spawn(program, ["serve", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  const address = String(line).match(/http:\S+/)[0];
  const post = (request, signal) =>
    fetch(`${address}api`, { method: "POST", body: JSON.stringify(request), signal });
  return { address, pid: server.pid, post, ask: async (request) => (await post(request)).json() };
}

export async function launch() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
  after(() => browser.close());
  return browser;
}

/** Runs `use` on a page of its own, which must log no error and ask nothing of any other site. */
export async function visit(browser, address, use, settings = {}) {
  const page = await browser.newPage(settings);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error));
  page.on(
    "request",
    (request) => request.url().includes(new URL(address).host) || errors.push(request.url()),
  );
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

export function addressOf(view, { options = {}, ...texts }) {
  return `#${view}?${new URLSearchParams({ puzzle: "", ...texts, options: JSON.stringify(options) })}`;
}

export const settled = (page) => page.locator('.board[aria-busy="false"]').waitFor();
export const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function pick(page, place) {
  await page
    .locator(`.board [data-place=${JSON.stringify(place)}]`)
    .first()
    .click();
  await settled(page);
}
