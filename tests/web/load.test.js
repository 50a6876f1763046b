import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { serve } from "./workbench.js";

const SECONDS = 20;
const CLIENTS = 50;
const SLOW = 2;
const MEBIBYTES = 64;
const { ask, pid, post } = await serve(
  "--jobs",
  SLOW,
  "--time-limit",
  3,
  "--memory-limit",
  MEBIBYTES,
);

const quick = { verb: "solve", kind: "hanoi", puzzle: "[[1,2,3],[],[]]" };
const lifted = { time_limit: 0, memory_limit: 0 };
const impossible = [
  { verb: "count", kind: "yin-yang", puzzle: `${".".repeat(30)}\n`.repeat(30), options: lifted },
  {
    verb: "solve",
    kind: "sliding",
    puzzle: "21 20 19 18 17\n16 15 14 13 12\n11 10 9 8 7\n6 5 4 3 2\n1 22 23 24 0",
    options: lifted,
  },
];

test("fifty clients each get an answer or a clear busy, in bounded memory", async () => {
  const end = Date.now() + SECONDS * 1000;
  const outcomes = {};
  const client = async (number) => {
    const request = number % 5 ? quick : impossible[number % 2];
    while (Date.now() < end) {
      const response = await post(request);
      const reply = await response.json();
      const outcome = response.status === 503 ? reply.error.message : reply.status;
      assert.ok(
        [request === quick ? "solved" : "unknown", "the server is busy"].includes(outcome),
        outcome,
      );
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, (_, number) => client(number)));
  const peak = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
  console.log(outcomes, `${peak.toFixed(0)} MiB at most`);
  assert.equal(Object.keys(outcomes).length, 3);
  assert.ok(peak < 2 * (4 + SLOW) * MEBIBYTES, `${peak} MiB`);
  assert.equal((await ask(quick)).cost, 7);
});
