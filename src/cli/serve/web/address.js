// The page's address holds the view and the puzzle; the browser's storage holds work in progress.

/** @import { Puzzle } from "./api.js" */

const MOST_GAMES = 30;
const MOST_UNDONE = 200;

/** @param {string} view @param {Puzzle} [puzzle] */
export function addressOf(view, puzzle) {
  if (!puzzle) return `#${view}`;
  const fields = new URLSearchParams({ kind: puzzle.kind, puzzle: puzzle.puzzle });
  if (puzzle.rules !== undefined) fields.set("rules", puzzle.rules);
  if (Object.keys(puzzle.options).length) fields.set("options", JSON.stringify(puzzle.options));
  return `#${view}?${fields}`;
}

/** @param {string | null} json */
function objectIn(json) {
  try {
    return { ...JSON.parse(json ?? "{}") };
  } catch {
    return {};
  }
}

/** @returns {{view: string, puzzle?: Puzzle}} */
export function here() {
  const [view, ...query] = location.hash.slice(1).split("?");
  const fields = new URLSearchParams(query.join("?"));
  const [kind, rules] = [fields.get("kind"), fields.get("rules") ?? undefined];
  const options = objectIn(fields.get("options"));
  return {
    view,
    puzzle: kind ? { kind, puzzle: fields.get("puzzle") ?? "", rules, options } : undefined,
  };
}

/** @param {string} view @param {Puzzle} puzzle */
export function go(view, puzzle) {
  location.hash = addressOf(view, puzzle);
}

/** Records an edit without leaving the view. @param {Puzzle} puzzle */
export function keep(puzzle) {
  history.replaceState(null, "", addressOf(here().view, puzzle));
  dispatchEvent(new Event("edited"));
}

/** Texts, one of which is current, for undo and redo. */
export class Trail {
  /** @param {string[]} texts @param {number} at */
  constructor(texts, at = 0) {
    this.texts = texts;
    this.at = at;
  }

  get now() {
    return this.texts[this.at];
  }

  /** @param {string} text */
  add(text) {
    if (text === this.now) return;
    this.texts = [...this.texts.slice(0, this.at + 1), text].slice(-MOST_UNDONE);
    this.at = this.texts.length - 1;
  }

  /** @param {number} by */
  canMove(by) {
    return this.at + by in this.texts;
  }

  /** @param {Puzzle} puzzle */
  static load(puzzle) {
    const { texts = [""], at = 0 } =
      objectIn(localStorage.getItem("games"))[addressOf("", puzzle)] ?? {};
    return new Trail(texts, at);
  }

  /** Older games make room if storage is full. @param {Puzzle} puzzle */
  save(puzzle) {
    const key = addressOf("", puzzle);
    const others = Object.entries(objectIn(localStorage.getItem("games"))).filter(
      ([it]) => it !== key,
    );
    try {
      const games = Object.fromEntries([...others, [key, this]].slice(-MOST_GAMES));
      localStorage.setItem("games", JSON.stringify(games));
    } catch {
      localStorage.setItem("games", JSON.stringify({ [key]: new Trail([this.now]) }));
    }
  }
}
