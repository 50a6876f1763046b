// axe-core's checks for WCAG 2.2 A and AA, and its best practices.

import assert from "node:assert/strict";
import axe from "axe-core";

const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
const MOST_ELEMENTS = 5;

function describe({ id, impact, help, nodes }) {
  const lines = nodes
    .slice(0, MOST_ELEMENTS)
    .flatMap(({ target, html, any, all, none }) => [
      `  ${target.join(" ")}: ${html}`,
      ...[...any, ...all, ...none].map(({ message }) => `    ${message}`),
    ]);
  if (nodes.length > MOST_ELEMENTS) lines.push(`  and ${nodes.length - MOST_ELEMENTS} more`);
  return [`${id} (${impact}): ${help}`, ...lines].join("\n");
}

/** Checks the page as it stands. The driver runs axe, so the content security policy stays on. */
export async function checkAccessibility(page) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const violations = await page.evaluate(
    async (runOnly) =>
      (await globalThis.axe.run({ runOnly, resultTypes: ["violations"] })).violations,
    TAGS,
  );
  if (violations.length) assert.fail(violations.map(describe).join("\n\n"));
}
