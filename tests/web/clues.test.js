// Each sort of clue can be put on the board in Set.

import assert from "node:assert/strict";
import { test } from "node:test";
import { HANDS, put } from "./hands.js";
import { puzzleText, workbench } from "./workbench.js";

const { kinds, edit, example, open, toolsOf } = await workbench();
const [mouse] = HANDS.mouse;

// One kind is tried for each set of places that clues are declared on.
const sortOf = ({ name, source }) =>
  process.env.EVERY_KIND || !source
    ? name
    : source.match(/(?<=^(clue|given|state) \w+)\[\w+/gm)?.join();

const trials = [];
for (const { name } of new Map(kinds.map((it) => [sortOf(it), it])).values()) {
  for (const tool of await toolsOf(example(name))) {
    // A level's player is moved, and cannot be erased.
    const clue = Object.entries(tool.held).findLast(([, value]) => value !== "player");
    if (clue && tool.gesture !== "region") trials.push([example(name), tool, ...clue]);
  }
}

for (const [puzzle, tool, place, value] of trials)
  test(`${puzzle.kind}: ${tool.name} is put back at ${place}`, async () => {
    const erased = await edit(puzzle, `${tool.name} at ${place} =`);
    await open("set", { ...puzzle, puzzle: erased.puzzle }, async (page) => {
      await put(mouse(page), tool, place, value);
      const tools = await toolsOf({ ...puzzle, puzzle: await puzzleText(page) });
      assert.equal(tools.find((it) => it.name === tool.name).held[place], value);
    });
  });
