// Real Chromium, or stock Firefox through WebDriver BiDi. BROWSER picks one.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

export const browserName = process.env.BROWSER ?? "chromium";

function find(program) {
  try {
    return execSync(`command -v ${program}`).toString().trim();
  } catch {
    throw new Error(`${program} is not installed`);
  }
}

/**
 * Playwright sets each new context's colour scheme with a command that Firefox ESR lacks. The usual
 * scheme needs no command. Any other still fails.
 */
function keepUsualColours(browser) {
  const session = browser._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, parameters) =>
    method === "emulation.setMediaFeaturesOverride" && !parameters.features["prefers-color-scheme"]
      ? {}
      : send(method, parameters);
  return browser;
}

// Each browser has its background services turned off, and can look up no host's name.
const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: process.env.CHROMIUM ?? find("chromium"),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    }),
  firefox: () =>
    firefox
      .launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? find("firefox-esr"),
        // Without this, a release of Firefox ignores `services.settings.server`.
        env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
        firefoxUserPrefs: {
          "app.normandy.enabled": false,
          "browser.region.network.url": "",
          "browser.region.update.enabled": false,
          "browser.topsites.contile.enabled": false,
          "dom.push.connection.enabled": false,
          "extensions.blocklist.enabled": false,
          "extensions.systemAddon.update.enabled": false,
          "network.captive-portal-service.enabled": false,
          "network.dns.disabled": true,
          "network.proxy.type": 0,
          "network.trr.mode": 5,
          "services.settings.server": "data:,#remote-settings-dummy/v1",
        },
      })
      .then(keepUsualColours),
};

export async function launch() {
  assert.ok(browserName in LAUNCHERS, `BROWSER is "${browserName}", not chromium or firefox`);
  const browser = await LAUNCHERS[browserName]();
  after(() => browser.close());
  return browser;
}

/** What Chromium logs for a request that fails. Firefox logs nothing. */
export const FAILED_REQUEST = /^Failed to load resource/;

/**
 * Runs `use(page, openTab)` with storage of its own. `openTab(address?)` gives another page with the
 * same storage. No page may throw, ask anything of another site, or log an error that matches no
 * pattern in `allow`. The other settings are those of Playwright's `newContext`.
 */
export async function visit(browser, address, use, { allow = [], ...settings } = {}) {
  const context = await browser.newContext(settings);
  context.setDefaultTimeout(Number(process.env.TIMEOUT ?? 30_000));
  const errors = [];
  context.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error" && !allow.some((it) => it.test(text))) errors.push(text);
  });
  context.on("weberror", (thrown) => errors.push(thrown.error()));
  context.on(
    "request",
    (request) => request.url().includes(new URL(address).host) || errors.push(request.url()),
  );
  const openTab = async (at = address) => {
    const page = await context.newPage();
    await page.goto(at);
    return page;
  };
  try {
    await use(await openTab(), openTab);
  } finally {
    await context.close();
    assert.deepEqual(errors, []);
  }
}
