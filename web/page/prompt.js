// The line to type on, its history, and the buttons above it.

/** @import { Choice } from "./types.js" */
import { byId, hasKeyboard, isComposing, make, memory, refill } from "./dom.js";

const MOST_REMEMBERED = 200;

const tab = memory("sessionStorage");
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
  // There is no form, since a sandboxed frame submits none.
  const send = () => submit(field.value) && takeLine(true);
  // A phone's keyboard composes every word, so the button sends whatever is there.
  byId("send", HTMLElement).addEventListener("click", send);
  field.addEventListener("keydown", (event) => {
    if (composing || isComposing(event)) return;
    if (event.key === "Enter") {
      event.preventDefault();
      send();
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
  const buttons = offered.map(({ label, link, choose, primary, disabled }) => {
    const button = make("button", primary ? "primary" : "", [label]);
    if (link) button.dataset.link = String(link);
    button.disabled = Boolean(disabled);
    button.addEventListener("click", choose);
    return button;
  });
  // Someone who pages through a book with the Next button stays on it.
  const same = buttons.find((button) => button.textContent === focused && !button.disabled);
  const heir = same ?? (hasKeyboard() ? field : choices);
  // Many links scroll by themselves, and leave the other buttons in view.
  const links = make("div", "links story", buttons.filter((button) => button.dataset.link));
  links.lang = field.lang;
  const others = make("div", "others", buttons.filter((button) => !button.dataset.link));
  if (caption) others.prepend(make("p", "caption", [caption]));
  refill(choices, [links, others].filter((group) => group.hasChildNodes()), heir);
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
