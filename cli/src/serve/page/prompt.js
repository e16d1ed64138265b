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

/** @param {(line: string) => boolean} submit Says whether it took the line. */
export function onLine(submit) {
  let composing = false;
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => (composing = false));
  const send = () => {
    const line = field.value;
    if (!submit(line)) return;
    remember(line);
    field.value = "";
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A phone's keyboard composes every word, so the button sends whatever is there.
    send();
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
  field.value = history[position] ?? draft;
}
