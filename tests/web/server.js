// A server on a free port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";

/** `stop` ends the server, and `start` brings it back at the same address. */
export async function serve(...flags) {
  const program = process.env.QUANDARY ?? "target/release/quandary";
  let server, ended;

  async function listen(port) {
    server = spawn(program, ["serve", "--port", port, ...flags], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    ended = once(server, "exit").then(() => []);
    const [line] = await Promise.race([once(server.stdout, "data"), ended]);
    if (!line) throw new Error(`${program} ended before it listened on port ${port}`);
    return String(line).match(/http:\S+/)[0];
  }

  async function stop() {
    server.kill();
    await ended;
  }

  after(stop);
  const address = await listen("0");
  const post = (request, signal) =>
    fetch(`${address}api`, { method: "POST", body: JSON.stringify(request), signal });
  return {
    address,
    get pid() {
      return server.pid;
    },
    post,
    ask: async (request) => (await post(request)).json(),
    stop,
    start: () => listen(new URL(address).port),
  };
}
