// Runs of text in their styles and colours.

/** @import { Run } from "./types.js" */
import { legible } from "./colours.js";
import { make } from "./dom.js";

let paper = "#ffffff";

/** @param {string} colour The page's background, which the colours of the text must suit. */
export function setPaper(colour) {
  if (colour === paper) return;
  paper = colour;
  for (const element of document.querySelectorAll(".tinted")) if (element instanceof HTMLElement) adapt(element);
}

/** @param {HTMLElement} element */
const adapt = ({ style }) => style.setProperty("--fore", legible(style.getPropertyValue("--tint"), paper));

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
  else if (colour) adapt(element);
  return element;
}

/**
 * The runs of each line.
 * @param {Run[]} runs
 */
export function lines(runs) {
  /** @type {Run[][]} */
  const found = [[]];
  for (const run of runs) {
    run.text.split("\n").forEach((text, index) => {
      if (index > 0) found.push([]);
      if (text) found.at(-1)?.push({ ...run, text });
    });
  }
  return found;
}
