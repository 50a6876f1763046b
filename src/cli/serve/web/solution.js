// Shows a solution a step at a time, or plays it through.

/** @import { Extra, Reason, Reply, Step } from "./api.js" @import { Board } from "./board/board.js" @import { Message } from "./message.js" */
import { box, button, el } from "./dom.js";
import { latest } from "./waiting.js";

/** @param {Reason[]} [reasons] */
export const placesIn = (reasons = []) => reasons.flatMap((it) => it.places);

/** @param {Step} step */
export const lightsOf = (step) => ({ fact: placesIn(step.facts), reason: placesIn(step.because) });

/**
 * @param {(extra: Extra, signal: AbortSignal) => Promise<Reply>} position Asks `play`.
 * @param {(Step & {work?: string})[]} steps @param {Board} board @param {Message} message
 * @param {AbortSignal} signal @param {() => unknown} close
 */
export function solution(position, steps, board, message, signal, close) {
  const fresh = latest(signal);
  const slider = el("input", {
    type: "range",
    max: String(steps.length),
    value: "0",
    ariaLabel: "Step",
  });
  const pause = Math.max(150, Math.min(900, 20_000 / steps.length));
  let timer = 0;

  const show = async (/** @type {number} */ wanted, goesOn = false) => {
    clearTimeout(timer);
    slider.valueAsNumber = wanted;
    const made = slider.valueAsNumber;
    goesOn &&= made < steps.length;
    run.textContent = goesOn ? "Pause" : "Animate";
    const action = steps
      .slice(0, made)
      .flatMap((it) => it.action ?? [])
      .join("\n");
    const work = steps[made - 1]?.work;
    const reply = await position(work ? { work } : { action }, fresh());
    if (message.failed(reply)) return;
    board.show(reply, false);
    if (made) board.light(lightsOf(steps[made - 1]));
    const words = made ? steps[made - 1].text : "The start.";
    message.say(reply.status === "won" ? "good" : "", `Step ${made} of ${steps.length}`, words);
    if (goesOn) timer = setTimeout(() => show(made + 1, true), pause);
  };
  const toggle = () => {
    const starts = run.textContent === "Animate";
    show(starts ? (slider.valueAsNumber % steps.length) + 1 : slider.valueAsNumber, starts);
  };
  const run = button("Animate", toggle, "primary");
  slider.oninput = () => show(slider.valueAsNumber);
  signal.addEventListener("abort", () => clearTimeout(timer));
  show(0);
  const by = (/** @type {number} */ count) => () => show(slider.valueAsNumber + count);
  return box(
    "stack",
    box("row commands", button("Back", by(-1)), button("Next", by(1)), run, button("Close", close)),
    slider,
  );
}
