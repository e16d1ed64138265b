// Runs of text in their styles and colours.

/** @import { Run } from "./types.js" */
import { make } from "./dom.js";

/** @param {Run[]} runs */
export const textOf = (runs) => runs.map((run) => run.text).join("");

/** @param {Run[]} runs */
export const lengthOf = (runs) => [...textOf(runs)].length;

/**
 * @param {Run} run
 * @param {(Node | string)[]} [content]
 */
export function runElement(run, content = [run.text]) {
  const { bold, colour, background } = run;
  // A colour on the page's own background is adapted to it. A pair of colours is left as it is.
  const element = make(bold ? "b" : "span", background ? "painted" : colour ? "tinted" : "", content);
  for (const style of /** @type {const} */ (["italic", "reverse", "fixed"])) {
    if (run[style]) element.classList.add(style);
  }
  if (colour) element.style.setProperty("--tint", colour);
  if (background) element.style.setProperty("--back", background);
  return element;
}
