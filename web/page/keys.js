// Single keys, from the keyboard or from buttons on a phone.

/** @import { Frame } from "./types.js" */
import { byId, hasKeyboard, isComposing, make, refill } from "./dom.js";
import { say } from "./locale.js";
import { isPending, press, pressTyped, wants } from "./outbox.js";
import { textOf } from "./runs.js";

const NAMES = new Map([
  [" ", "space"],
  ["Enter", "return"],
  ["Escape", "escape"],
  ["Backspace", "delete"],
  ["Delete", "delete"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  // The browser keeps those that reload, fill the screen and open its tools.
  ...[1, 2, 3, 4, 6, 7, 8, 9, 10].map((number) => /** @type {const} */ ([`F${number}`, `func${number}`])),
]);
const BUTTONS = /** @type {const} */ ([
  ["escape", "page-key-escape", ""],
  ["left", "page-key-left", "←"],
  ["up", "page-key-up", "↑"],
  ["down", "page-key-down", "↓"],
  ["right", "page-key-right", "→"],
  ["space", "page-key-space", ""],
  ["return", "page-key-enter", ""],
]);
/** How menus name their letters, as in "Q = resume game". */
const LEGEND = /(?<!\S)\p{Lu}(?= [=:] )/gu;

const field = byId("line", HTMLInputElement);
const bar = byId("keys", HTMLElement);
let shown = "";

document.addEventListener("keydown", takeKey, { capture: true });
// Characters are taken from the line, since a phone's keyboard and a dead key name none when pressed.
// A phone composes every word, so its letters cannot wait for the end of that.
field.addEventListener("input", (event) => {
  if (!(event instanceof InputEvent && event.isComposing && hasKeyboard())) pressTyped();
});
field.addEventListener("compositionend", pressTyped);

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const key = NAMES.get(event.key);
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key !== "space");
  if (!key || isShortcut || isComposing(event) || document.querySelector("dialog[open]")) return;
  const isOnControl = event.target instanceof Element && event.target.closest("button, a[href], summary");
  if ((isOnControl && (key === "space" || key === "return")) || !wants(key)) return;
  event.preventDefault();
  event.stopPropagation();
  // A key that is held down must not run on after it is let go.
  if (!(event.repeat && isPending())) press(key);
}

/** @param {Frame | null} frame */
export function showKeys(frame) {
  const isKeyDue = frame?.expects.type === "key";
  const named = BUTTONS.filter(([key]) => isKeyDue || frame?.ending_keys.includes(key));
  const legend = isKeyDue ? frame.upper_window?.rows.map(textOf).join("\n") : "";
  const letters = [...new Set(legend?.match(LEGEND))];
  // A button that was replaced under a finger would miss the tap.
  const wanted = JSON.stringify([named, letters, document.documentElement.lang]);
  if (wanted === shown) return;
  shown = wanted;
  const buttons = [
    ...letters.map((letter) => button(letter.toLowerCase(), letter, "")),
    ...(letters.length > 0 ? [make("span", "break")] : []),
    ...named.map(([key, name, sign]) => button(key, say(name), sign)),
  ];
  refill(bar, buttons, hasKeyboard() ? field : byId("choices", HTMLElement));
  bar.hidden = buttons.length === 0;
}

/**
 * @param {string} key
 * @param {string} name
 * @param {string} sign What it shows, if not its name.
 */
function button(key, name, sign) {
  const element = make("button", "", [sign || name]);
  if (sign) element.ariaLabel = name;
  element.addEventListener("click", () => press(key));
  return element;
}
