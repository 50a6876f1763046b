// Checks the codes of addresses against pzprjs, the program behind puzz.link. PZPRJS names its folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

assert.ok(process.env.PZPRJS, "set PZPRJS to the folder of pzprjs, as .ci/run does");
const folder = resolve(process.env.PZPRJS, "dist/js");
const pzpr = createRequire(import.meta.url)(`${folder}/pzpr.js`);
const program = process.env.QUANDARY ?? "target/release/quandary";

const objects = (words, input) =>
  execFileSync(program, words, { input, maxBuffer: 1 << 26 })
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const ask = (request) => objects(["batch"], JSON.stringify(request))[0];

/** By direction, the pieces that have an arm that way. */
const ARMS = { right: "─┌└┼╶═", bottom: "│┌┐┼╷║", left: "─┐┘┼╴═", top: "│└┘┼╵║" };

/** What pzprjs keeps in a cell for a token, by type. Otherwise a mark is `qans` 1, and a number is `anum`. */
const MARKS = {
  gokigen: { "\\": ["qans", 31], "/": ["qans", 32] },
  shakashaka: { "◣": ["qans", 2], "◢": ["qans", 3], "◥": ["qans", 4], "◤": ["qans", 5] },
  juosan: { v: ["qans", 12], h: ["qans", 13] },
  hakoiri: { c: ["anum", 1], t: ["anum", 2], s: ["anum", 3] },
  magnets: { N: ["anum", 1], S: ["anum", 2] },
  tents: { "*": ["anum", 2] },
  yinyang: { 0: ["anum", 1], 1: ["anum", 2] },
  easyasabc: Object.fromEntries([..."abcdefghi"].map((it, at) => [it, ["anum", at + 1]])),
};
const DIVISIONS = ["shikaku", "tentaisho", "araf", "tatamibari", "fivecells", "fourcells"];

/** The samples that have a sort of clue which our rules lack, and how each is refused. */
const REFUSED = {
  minarism: /cannot be part/,
  fivecells: /cannot be 7/,
  tentaisho: /cannot be part/,
};

const open = (address) => new Promise((done) => new pzpr.Puzzle().open(address, done));

function enterToken({ pid }, cell, token) {
  for (const [way, pieces] of Object.entries(ARMS)) {
    if (pieces.includes(token)) cell.adjborder[way].line = "═║".includes(token) ? 2 : 1;
  }
  const isOpen = cell.ques === 0 && cell.qnum === -1;
  const mark = MARKS[pid]?.[token];
  if (mark) cell[mark[0]] = mark[1];
  else if (token === "*" || (token === "#" && cell.ques === 0 && cell.allowShade())) cell.qans = 1;
  else if (/^\d+$/.test(token) && (isOpen || pid === "factors")) cell.anum = Number(token);
}

function enter(puzzle, answer) {
  const { board, pid } = puzzle;
  let rows = answer
    .split("\n")
    .map((row) => (row.includes(" ") ? row.trim().split(/ +/) : [...row]));
  if (pid === "kakuro") rows = rows.slice(1).map((row) => row.slice(1));
  for (const [y, row] of rows.entries()) {
    for (const [x, token] of row.entries()) {
      if (pid === "slither") {
        if (ARMS.right.includes(token)) board.getb(2 * x + 1, 2 * y).line = 1;
        if (ARMS.bottom.includes(token)) board.getb(2 * x, 2 * y + 1).line = 1;
      } else if (DIVISIONS.includes(pid)) {
        if (x > 0 && row[x - 1] !== token) board.getb(2 * x, 2 * y + 1).qans = 1;
        if (y > 0 && rows[y - 1][x] !== token) board.getb(2 * x + 1, 2 * y).qans = 1;
      } else {
        enterToken(puzzle, board.getc(2 * x + 1, 2 * y + 1), token);
      }
    }
  }
  board.rebuildInfo();
}

/** Asserts that pzprjs takes our answer to an address, and that it was the answer that made it do so. */
async function assertAccepted(address) {
  const solved = ask({ verb: "solve", puzzle: address });
  assert.equal(solved.unique, true, `${address}: ${solved.summary}`);
  assert.ok(!(await open(address)).check(true).complete, address);
  const puzzle = await open(address);
  enter(puzzle, solved.answer);
  const verdict = puzzle.check(true);
  assert.ok(verdict.complete, `${address}: ${verdict[0]}\n${solved.answer}`);
  return solved.answer;
}

function sample(type) {
  let address;
  const debug = {
    addRules() {},
    addDebugData: (_, { url }) => (address = `https://puzz.link/p?${type}/${url}`),
  };
  runInNewContext(readFileSync(`${folder}/pzpr-samples/${type}.js`, "utf8"), { ui: { debug } });
  return address;
}

const linked = objects(["kinds", "--json"]).filter((kind) => kind.link_names.length > 0);

test("most kinds have a link, and pzprjs knows each of its names", () => {
  assert.ok(linked.length >= 69, `${linked.length}`);
  for (const name of linked.flatMap((kind) => kind.link_names))
    assert.ok(pzpr.variety(name).valid, name);
});

for (const { name: kind, example, link_names: names } of linked) {
  test(`${kind}: pzprjs accepts our answers to our addresses, and we read what it writes`, async () => {
    const made = ask({ verb: "generate", kind, options: { seed: 2 } }).puzzle;
    for (const puzzle of [example.puzzle, made]) {
      const { text: address, summary } = ask({
        verb: "export",
        kind,
        puzzle,
        options: { to: "url" },
      });
      // Its Minarism has no given digits.
      if (!address && names[0] === "minarism" && puzzle === made) continue;
      assert.ok(address, summary);
      const answer = await assertAccepted(address);
      // The answer to a Star Battle shows the labels of its regions.
      const marks = (grid) => (kind === "star-battle" ? grid.replace(/\w/g, ".") : grid);
      assert.equal(marks(answer), marks(ask({ verb: "solve", kind, puzzle }).answer), address);
      const rewritten = (await open(address)).getURL();
      assert.equal(ask({ verb: "solve", puzzle: rewritten }).answer, answer, rewritten);
      // It gives each arrow of a Makaro a region of its own.
      if (kind === "makaro") continue;
      assert.equal(
        ask({ verb: "export", puzzle: rewritten, options: { to: "url" } }).text,
        address,
        rewritten,
      );
    }
  });

  test(`${kind}: pzprjs accepts our answer to its own sample`, async () => {
    const type = pzpr.variety.toPID(names[0]);
    if (REFUSED[type])
      assert.match(ask({ verb: "solve", puzzle: sample(type) }).error.message, REFUSED[type]);
    else await assertAccepted(sample(type));
  });
}
