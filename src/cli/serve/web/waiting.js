// Waiting for work that may be abandoned. Work whose signal is aborted never resumes.

const PAUSE_IN_TYPING = 200;
const PATIENCE = 300;

/** @param {AbortSignal | null} [signal] @returns {Promise<void>} */
export const unlessAbandoned = (signal) => new Promise((resume) => signal?.aborted || resume());

/** @param {number} milliseconds @param {AbortSignal | null} [signal] */
export async function pause(milliseconds, signal) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  await unlessAbandoned(signal);
}

/** Waits for a pause in typing. @param {AbortSignal} signal */
export const settle = (signal) => pause(PAUSE_IN_TYPING, signal);

/**
 * Calls `excuse` if some work takes long enough to be noticed.
 * @template T @param {Promise<T>} work @param {AbortSignal} signal @param {() => unknown} excuse
 */
export function excused(work, signal, excuse) {
  const timer = setTimeout(() => signal.aborted || excuse(), PATIENCE);
  return work.finally(() => clearTimeout(timer));
}

/**
 * Gives a fresh signal each time, and aborts the one before, which cancels its work on the server.
 * @param {AbortSignal} view
 */
export function latest(view) {
  let last = new AbortController();
  return () => {
    last.abort();
    last = new AbortController();
    return AbortSignal.any([view, last.signal]);
  };
}
