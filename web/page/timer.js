// The story's timer. It runs only while the player can see the story and answer it.

import { onEdit, standingLine } from "./prompt.js";

/** @type {{ left: number, ring: () => void } | null} */
let timer = null;
/** @type {{ since: number, timeout: number } | null} */
let running = null;

document.addEventListener("visibilitychange", review);
onEdit(review);
for (const dialog of document.querySelectorAll("dialog")) {
  new MutationObserver(review).observe(dialog, { attributeFilter: ["open"] });
}

/**
 * Replaces the timer.
 * @param {number} milliseconds
 * @param {() => void} ring
 */
export function startTimer(milliseconds, ring) {
  stopTimer();
  timer = { left: milliseconds, ring };
  review();
}

export function stopTimer() {
  clearTimeout(running?.timeout);
  timer = running = null;
}

function review() {
  if (!timer) return;
  const isResting = document.hidden || document.querySelector("dialog[open]") || standingLine().startsWith("/");
  if (isResting && running) {
    clearTimeout(running.timeout);
    timer.left -= performance.now() - running.since;
    running = null;
  } else if (!isResting && !running) {
    const { left, ring } = timer;
    const timeout = setTimeout(() => {
      stopTimer();
      ring();
    }, left);
    running = { since: performance.now(), timeout };
  }
}
