// The second half of a double click must not press what the first half has brought under the pointer.

/** Browsers count a mouse's clicks, but not always a finger's. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 40;

/** @type {MouseEvent | null} */
let last = null;

/** @param {MouseEvent} click */
const pressed = ({ target }) => (target instanceof Element && target.closest("a, button, summary")) || target;

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
const isDoubleTap = (first, second) =>
  !("pointerType" in second && second.pointerType === "mouse") &&
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;

/** @param {MouseEvent} click */
function filter(click) {
  // A key and a script click with a count of 0.
  if (click.detail === 0) return;
  if (last && (click.detail > 1 || isDoubleTap(last, click)) && pressed(click) !== pressed(last)) {
    click.preventDefault();
    click.stopImmediatePropagation();
  } else last = click;
}

export const ignoreDoubleClicks = () => document.addEventListener("click", filter, { capture: true });
