// The line to type on, its history, and the buttons above it.

/** @import { Choice } from "./types.js" */
import { byId, hasKeyboard, isComposing, make, memory, refill } from "./dom.js";

const MOST_REMEMBERED = 200;

const tab = memory("sessionStorage");
const form = byId("prompt", HTMLFormElement);
const field = byId("line", HTMLInputElement);
const choices = byId("choices", HTMLElement);

/** Oldest first. */
let history = tab.get("history")?.split("\n") ?? [];
let position = history.length;
/** What was being typed before the history was opened. */
let draft = "";
/** @type {(() => void)[]} */
const watchers = [];

/** @param {() => void} watcher Called whenever the line changes, by whichever hand. */
export function onEdit(watcher) {
  watchers.push(watcher);
  field.addEventListener("input", watcher);
}

export const standingLine = () => field.value;

/** @param {string} line */
export function setLine(line) {
  field.value = line;
  for (const watcher of watchers) watcher();
}

/** Empties the line, and returns what stood there. */
export function takeLine(isRemembered = false) {
  const line = field.value;
  if (isRemembered) remember(line);
  setLine("");
  return line;
}

/**
 * Does to the line what a key would have done, had it not been typed ahead.
 * @param {string} key
 */
export function typeKey(key) {
  if (key === "up" || key === "down") recall(key === "up" ? -1 : 1);
  else if (key === "delete") setLine([...field.value].slice(0, -1).join(""));
  else if (key === "space") setLine(`${field.value} `);
  else if ([...key].length === 1) setLine(field.value + key);
}

/** @param {(line: string) => boolean} submit Says whether it took the line. */
export function onLine(submit) {
  let composing = false;
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => (composing = false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A phone's keyboard composes every word, so the button sends whatever is there.
    if (submit(field.value)) takeLine(true);
  });
  field.addEventListener("keydown", (event) => {
    if (composing || isComposing(event)) {
      if (event.key === "Enter") event.preventDefault();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      recall(event.key === "ArrowUp" ? -1 : 1);
    }
  });
}

// Typing goes to the line from anywhere on the page, but Space still presses a button or scrolls.
document.addEventListener("keydown", (event) => {
  const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isLetter && !document.querySelector("dialog[open]")) field.focus();
});
if (hasKeyboard()) field.focus();

// After a click in a dialog, Chromium gives the line its focus back but no caret to type at.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    if (document.activeElement !== field) return;
    field.blur();
    field.focus();
  });
}

/**
 * @param {string} prompt
 * @param {string} hint
 */
export function showPrompt(prompt, hint) {
  byId("prompt-text", HTMLElement).textContent = prompt.trim();
  field.placeholder = hint;
}

/**
 * @param {Choice[]} offered
 * @param {string} [caption]
 */
export function showChoices(offered, caption = "") {
  const focused = choices.contains(document.activeElement) && document.activeElement?.textContent;
  const buttons = offered.map(({ label, choose, primary, disabled }) => {
    const button = make("button", primary ? "primary" : "", [label]);
    button.disabled = Boolean(disabled);
    button.addEventListener("click", choose);
    return button;
  });
  // Someone who pages through a book with the Next button stays on it.
  const same = buttons.find((button) => button.textContent === focused && !button.disabled);
  const heir = same ?? (hasKeyboard() ? field : choices);
  refill(choices, caption ? [make("p", "caption", [caption]), ...buttons] : buttons, heir);
}

/** @param {string} line */
function remember(line) {
  if (line.trim() && line !== history.at(-1)) {
    history = [...history, line].slice(-MOST_REMEMBERED);
    tab.set("history", history.join("\n"));
  }
  position = history.length;
}

/** @param {number} step */
function recall(step) {
  if (position === history.length) draft = field.value;
  position = Math.max(0, Math.min(history.length, position + step));
  setLine(history[position] ?? draft);
}
