// What the player has done, and the timer's ticks, on their way to the story. They go one at a time,
// since only the answer to one tells whether the next keystroke is a key or part of a line.

/** @import { Action, Frame, Update } from "./types.js" */
import { setLine, standingLine, takeLine, typeKey } from "./prompt.js";
import { startTimer, stopTimer } from "./timer.js";

/** @typedef {{ action: Action, done?: (update: Update) => void } | { line: string } | { key: string } | { tick: string }} Entry */

/** @type {Entry[]} */
const queue = [];
/** @type {Entry | null} */
let sent = null;
/**
 * What the story waits for. Nothing before the first update, or while a game is on offer.
 * @type {Frame | null}
 */
let frame = null;
/** @type {(action: Action, isAsked: boolean) => Promise<Update | null>} */
let deliver = async () => null;

/** @param {typeof deliver} send Shows the answer, and returns it. */
export function onAction(send) {
  deliver = send;
}

/** Whether something that the player did awaits its answer. */
export const isPending = () => queue.length > 0 || (sent !== null && !("tick" in sent));

/** Whether a line that is typed at a key prompt is one of Koine's commands, or may become one. */
const isCommand = (/** @type {string} */ line) => /^\/([a-z?]|$)/i.test(line);

const isKeyDue = () => frame?.expects.type === "key";

/** Whether keystrokes are keys just now. Behind a key that is waiting, all are, to keep their order. */
export const takesKeys = () => (isKeyDue() || queue.some((it) => "key" in it)) && !isCommand(standingLine());

/**
 * Whether this key is for the story and not for the line.
 * @param {string} key
 */
export function wants(key) {
  if (takesKeys()) return true;
  // The line that is under way may open a menu.
  if (isPending() && frame?.upper_window && (key === "up" || key === "down")) return true;
  return Boolean(frame?.ending_keys.includes(key)) && !isCommand(standingLine());
}

/**
 * @param {Action} action
 * @param {(update: Update) => void} [done] Called with its answer.
 */
export const perform = (action, done) => post([{ action, done }]);

/** @param {string} line */
export const enter = (line) => post([{ line }]);

/** @param {string} key */
export const press = (key) => post([...(isPending() ? keysOnLine() : []), { key }]);

/** Sends what has got onto the line as keys, if keys are due. */
export const pressTyped = () => takesKeys() && post(keysOnLine());

/** @param {string} text */
const keysOf = (text) => [...text].map((character) => ({ key: /\s/.test(character) ? "space" : character }));

/** Two slashes are one, as in the terminal. */
const keysOnLine = () => (isCommand(standingLine()) ? [] : keysOf(takeLine().replace(/^\/\//, "/")));

/**
 * Takes note of what the story waits for now.
 * @param {Update} update
 */
export function follow(update) {
  const tookLine = !isKeyDue();
  frame = update.offers_resume ? null : update.frame;
  // What was typed behind a line is meant for its answer. Any other draft has lost its prompt.
  if (tookLine && isKeyDue() && !(sent && "line" in sent)) keysOnLine();
  if (!sent) wait(null, 0);
}

/** @param {Entry[]} entries */
function post(entries) {
  for (const entry of entries) queue.push(entry);
  if (!sent) void work();
}

async function work() {
  for (let entry = queue.shift(); entry; entry = queue.shift()) {
    const action = actionOf(entry);
    if (!action) continue;
    const [began, isTick] = [performance.now(), "tick" in entry];
    stopTimer();
    sent = entry;
    const update = await deliver(action, !isTick);
    sent = null;
    if (update && "action" in entry) entry.done?.(update);
    if ("line" in entry && isKeyDue()) queue.push(...keysOnLine());
    // A tick that has failed would fail again, ten times a second.
    if (isTick && (!update || update.frame.error)) continue;
    wait("tick" in entry ? entry.tick : null, isTick ? performance.now() - began : 0);
  }
}

/**
 * What to send for an entry at the present prompt, if anything.
 * @param {Entry} entry
 * @returns {Action | null}
 */
function actionOf(entry) {
  if ("action" in entry) return entry.action;
  if ("tick" in entry) return { input: `/timer ${entry.tick}` };
  if ("line" in entry) {
    if (!isKeyDue() || isCommand(entry.line)) return { input: entry.line };
    queue.unshift(...keysOf(entry.line), { key: "return" });
  } else if (isKeyDue()) return { input: `/key ${entry.key}` };
  else if (frame?.ending_keys.includes(entry.key)) return { input: `/key ${entry.key} ${takeLine()}` };
  else if (entry.key === "return") queue.unshift({ line: takeLine(true) });
  else typeKey(entry.key);
  return null;
}

/**
 * Readies the line and the timer for the prompt.
 * @param {string | null} atTick What stood on the line, if a tick has led here.
 * @param {number} elapsed How long ago that tick was due, so that the story's clock keeps time.
 */
function wait(atTick, elapsed) {
  stopTimer();
  if (!frame) return;
  const { typed, timer } = frame;
  const isUntouched = standingLine() === (atTick ?? "") && queue.length === 0;
  if (typed && isUntouched && !isHandedBack(typed, atTick ?? "")) setLine(typed);
  if (timer !== null) startTimer(timer - elapsed, () => post([{ tick: isKeyDue() ? "" : standingLine() }]));
}

/**
 * Whether the story's text is just the player's own: in lower case, cut to the story's length, or
 * without the letters that it lacks.
 * @param {string} typed
 * @param {string} own
 */
const isHandedBack = (typed, own) => own.toLowerCase().startsWith(typed) || /[^ -~]/.test(own);
