// A puzzle of each sort is won with the mouse, by touch and with the keys.

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HANDS, put } from "./hands.js";
import { keys, pick, press, says, settled, workbench } from "./workbench.js";

const { ask, kinds, example, open } = await workbench();
const file = (name) => readFileSync(`examples/rules/${name}`, "utf8");
const play = (puzzle, extra) =>
  ask({ verb: "play", ...puzzle, ...extra, options: { ...puzzle.options, tools: true } });

/** Two layers in the same cells, and an unknown that is on none. */
const ODD_LAYERS = `clue number[Cell]: 0..9
find lamp[Cell]: Bool as symbol
find total[Cell]: 1..20
find lamps: 0..4
rule "a lamp is beside each clue" for c in Cell: lamp[c] = any(a in number for a in neighbours(c))
rule "{c} counts on from the clues" for c in Cell: total[c] = 1 + row(c) + sum(number[a] for a in number)
rule "the lamps are counted": lamps = count(lamp[c] for c in Cell)`;

/** In place of examples that have several solutions. */
const SETTLED = { queens: { puzzle: ".Q..\n....\n....\n...." } };

/** One pick there makes several statements, so it has a test of its own. */
const PLACEMENT = {
  kind: "paganitzu-placement",
  puzzle: "%  %\n%  %\n%  E",
  options: { snakes: 2 },
};

/** What a player has to do. Kinds that are alike in that are played alike. */
async function sortOf(puzzle) {
  const { tools, controls } = await play(puzzle);
  const shape = (place) =>
    place
      .replace(/\d+/g, "0")
      .replace(/^(top|left) of/, "side")
      .replace(/.* & .*/, "pair");
  if (!tools)
    return [...new Set(controls.map((it) => `${it.places.map(shape)} ${Boolean(it.key)}`))]
      .sort()
      .join();
  const size = ({ numbers, values }) =>
    numbers ? ["few", "many"][+(numbers[1] > 16)] : Math.min(values.length, 3);
  return tools.map((it) => [it.gesture, shape(it.places[0]), size(it)]).join();
}

/** These are played whatever else is like them. */
const MAIN = ["kakurasu", "slitherlink", "suguru", "sokoban"];
const IN_FIREFOX = ["suguru", "sokoban"];

// Of each sort, the one that is the least work is played.
const samples = new Map();
for (const { name, family } of kinds.filter((it) => it.name !== PLACEMENT.kind)) {
  const puzzle = { ...example(name), ...SETTLED[name] };
  const solved = family === "moves" && (await ask({ verb: "solve", ...puzzle }));
  const work = solved.moves ?? puzzle.puzzle.length;
  const sort = process.env.EVERY_KIND || MAIN.includes(name) ? name : await sortOf(puzzle);
  if (!(samples.get(sort)?.[2] <= work)) samples.set(sort, [name, puzzle, work]);
}
const games = [
  ...samples.values(),
  ["a file of odd layers", { kind: "rules", rules: ODD_LAYERS, puzzle: "9 .\n. ." }],
  ...["light-up", "pegs"].map((name) => [
    `${name}.rules`,
    { kind: "rules", rules: file(`${name}.rules`), puzzle: file(`${name}.txt`) },
  ]),
];

/** Each tool, place and value that some statements come to. A game that is won has no tools to ask. */
async function marksOf(puzzle, statements) {
  const { tools } = await play(puzzle, { action: statements.join("\n") });
  if (tools)
    return tools
      .filter((it) => it.gesture !== "pencil")
      .flatMap((tool) => Object.entries(tool.held).map((mark) => [tool, ...mark]));
  const half = statements.length >> 1;
  return [
    ...(await marksOf(puzzle, statements.slice(0, half))),
    ...(await marksOf(puzzle, statements.slice(half))),
  ];
}

async function mark(page, hand, puzzle, statements) {
  const isNeeded = ([, , value]) => !/^(cross|no|not .*)$/.test(value);
  const marks = new Map(
    (await marksOf(puzzle, statements)).filter(isNeeded).map((it) => [it[0].name + it[1], it]),
  );
  for (const it of marks.values())
    if (!(await page.locator(".board.won").count())) await put(hand, ...it);
}

async function move(page, hand, puzzle, actions, hasKeys) {
  let turn = await play(puzzle);
  for (const action of actions) {
    const { places, key, words = action } = turn.controls.find((it) => it.action === action);
    if (key && hasKeys) await keys(page, key);
    else if (places.length) for (const place of places) await hand.tap(place);
    else await press(page, words[0].toUpperCase() + words.slice(1));
    await settled(page);
    turn = await play(puzzle, { work: turn.work, action });
  }
}

for (const [name, puzzle] of games) {
  for (const [way, [handFor, settings]] of Object.entries(HANDS)) {
    const isMain = IN_FIREFOX.includes(name);
    test(`${name} is won by ${way}${isMain ? " (both browsers)" : ""}`, () =>
      open(
        "play",
        puzzle,
        async (page) => {
          const { steps } = await ask({ verb: "explain", ...puzzle });
          const actions = steps.flatMap((it) => it.action?.split("\n") ?? []);
          const hand = handFor(page);
          if ((await play(puzzle)).tools) await mark(page, hand, puzzle, actions);
          else await move(page, hand, puzzle, actions, way === "keys");
          await says(page, "Solved!");
        },
        settings,
      ));
  }
}

test("a placement is won", () =>
  open("play", PLACEMENT, async (page) => {
    await pick(page, "(0,1)", "(1,1)");
    await press(page, "Al");
    await pick(page, "(2,2)");
    await says(page, "Solved!");
  }));
