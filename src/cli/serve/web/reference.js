// The rule language's reference, which can be searched.

/** @import { Block, Section } from "./language.js" */
import { box, coded, el, fill, fold } from "./dom.js";
import { language } from "./language.js";

/** A fold that fetches its content when it is first opened. */
export function referencePanel() {
  const search = el("input", {
    type: "search",
    ariaLabel: "Search the reference",
    placeholder: "Search, as for “loop”",
    autocapitalize: "off",
    spellcheck: false,
  });
  const note = el("p", { className: "soft", ariaLive: "polite" });
  const shown = box("sections");
  const panel = fold("Reference", search, note, shown);
  panel.classList.add("reference");

  const show = async () => {
    const sections = (await language())?.sections;
    if (!sections) return fill(note, "The server cannot be reached.");
    const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = sections.map((it) => matching(it, terms)).filter((it) => it.blocks.length > 0);
    fill(note, terms.length > 0 && tally(found.length));
    fill(shown, ...found.flatMap((it, at) => sectionView(it, found[at - 1], terms.length > 0)));
    shown.scrollTop = 0;
  };
  search.oninput = show;
  panel.ontoggle = () => panel.open && !shown.firstChild && show();
  return panel;
}

/** @param {number} count */
function tally(count) {
  if (count === 0) return "Nothing matches.";
  return count === 1 ? "Found in 1 section." : `Found in ${count} sections.`;
}

/**
 * A section with just the paragraphs, items and rows that have every term. All of it, if its title has.
 * @param {Section} section @param {string[]} terms @returns {Section}
 */
function matching(section, terms) {
  const has = (/** @type {string} */ text) => terms.every((it) => text.toLowerCase().includes(it));
  if (has(section.title)) return section;
  /** @param {Block} block @returns {Block[]} */
  const narrowed = (block) => {
    if (block.type === "list") {
      const items = block.items.filter(has);
      return items.length > 0 ? [{ ...block, items }] : [];
    }
    if (block.type === "table") {
      const rows = block.rows.filter((row) => has(row.join(" ")));
      return rows.length > 0 ? [{ ...block, rows }] : [];
    }
    return has(block.text) ? [block] : [];
  };
  return { ...section, blocks: section.blocks.flatMap(narrowed) };
}

/** @param {Section} section @param {Section | undefined} previous @param {boolean} open */
function sectionView({ page, title, blocks }, previous, open) {
  const summary = el("summary", {}, ...coded(title === page ? "In brief" : title));
  return [
    page !== previous?.page && el("h3", {}, page),
    el("details", { open }, summary, box("stack", ...blocks.map(blockView))),
  ];
}

/** @param {Block} block */
function blockView(block) {
  switch (block.type) {
    case "paragraph":
      return el("p", {}, ...coded(block.text));
    case "code":
      return el("pre", {}, block.text);
    case "list":
      return el("ul", {}, ...block.items.map((it) => el("li", {}, ...coded(it))));
    case "table":
      return el("dl", {}, ...block.rows.flatMap((row) => rowView(row, block.head)));
  }
}

/** A row as a term and its meanings, which fit where columns would not. @param {string[]} row @param {string[]} head */
function rowView(row, head) {
  const cellView = (/** @type {string} */ cell, /** @type {number} */ at) => {
    if (at === 0) return el("dt", {}, ...coded(cell));
    const label = head.length > 2 && el("span", { className: "soft" }, ...coded(`${head[at]}: `));
    return cell && el("dd", {}, label, ...coded(cell));
  };
  return row.map(cellView);
}
