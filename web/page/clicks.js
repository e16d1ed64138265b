// The second half of a double click must not act again, least of all on what the first half has
// brought under the pointer.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_PIXELS = 40;

/**
 * The last click that was let through.
 * @type {MouseEvent | null}
 */
let last = null;

/**
 * Browsers count a mouse's clicks, but not always a finger's.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
const isDouble = (first, second) =>
  second.timeStamp - first.timeStamp < DOUBLE_CLICK_MS &&
  ("pointerType" in second && second.pointerType === "mouse"
    ? second.detail > 1
    : Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS);

/**
 * @param {MouseEvent} click
 * @param {string} selector
 */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * Keys are meant to be pressed in quick succession, and so are the menu and one of its tools.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
const isMeant = (first, second) =>
  [first, second].every((click) => isOn(click, "#keys, #more")) || (isOn(first, "#menu") && isOn(second, "#tools"));

/** @param {MouseEvent} click */
function filter(click) {
  // A key and a script click with a count of 0.
  if (click.detail === 0) return;
  if (last && isDouble(last, click) && !isMeant(last, click)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else last = click;
}

export function ignoreDoubleClicks() {
  document.addEventListener("click", filter, { capture: true });
  // A click after typing is a new one, however soon it comes.
  document.addEventListener("input", () => (last = null));
}
