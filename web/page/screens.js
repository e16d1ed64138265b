// A book as on the console: two screens of 256 × 192 pixels and 32 × 24 cells.

/** @import { LogItem, Run, Update } from "./types.js" */
import { byId, make, refill } from "./dom.js";
import { rows } from "./grid.js";
import { frameIn, screenful } from "./pictures.js";
import { messageElement, paragraphElement, retireLinks, styled } from "./text.js";

/** Each cell is an element, so there must be an end to them. */
const MOST_ROWS = 1000;
/** Letters that a font draws narrow, which are stretched to fill a square cell. */
const NARROW = /^[!-\u052f\u2010-\u2027\u2660-\u2667]/;

const screens = byId("screens", HTMLElement);
const asides = byId("asides", HTMLElement);
const lower = byId("lower", HTMLElement);
const grid = lower.appendChild(make("div", "grid"));
const showUpper = frameIn(byId("upper", HTMLElement));
const showLower = frameIn(lower);
let shown = "";

/** @param {Update | null} update Nothing hides the console. */
export function showScreens(update) {
  screens.hidden = !update;
  document.body.classList.toggle("console", Boolean(update));
  if (!update) return;
  void showUpper(screenful(update.upper));
  void showLower(screenful(update.picture ? [update.picture, ...update.lower] : update.lower));

  const page = JSON.stringify([update.page, update.frame.links, update.offers_resume]);
  if (page !== shown) {
    shown = page;
    refill(grid, rows(update.page).slice(0, MOST_ROWS).map(rowElement), screens);
    lower.scrollTop = 0;
    if (update.offers_resume || update.frame.links.length === 0) retireLinks(grid);
    nameLinks(update);
  }
  const turn = update.turns.at(-1);
  const entries = turn?.entries.filter((entry) => !turn.moved || entry.type !== "paragraph");
  refill(asides, (entries ?? []).flatMap(asideElement), screens);
}

/** @param {Run[]} row */
function rowElement(row) {
  /** @param {string} text */
  const cell = (text) => {
    const element = make("span", NARROW.test(text) ? "cell narrow" : "cell", [text]);
    // The log has the same text in whole words.
    element.ariaHidden = "true";
    return [element];
  };
  return make("div", "row", styled(row, cell));
}

/**
 * A link that runs over several rows is one stop for the keyboard.
 * @param {Update} update
 */
function nameLinks({ frame }) {
  let previous = 0;
  for (const anchor of grid.querySelectorAll("a")) {
    const number = Number(anchor.dataset.link);
    if (number === previous) Object.assign(anchor, { tabIndex: -1, ariaHidden: "true" });
    else anchor.ariaLabel = frame.links[number - 1]?.text ?? null;
    previous = number;
  }
}

/**
 * What the player is told outside the book, such as that the game is saved.
 * @param {LogItem} entry
 * @returns {HTMLElement[]}
 */
function asideElement(entry) {
  if (entry.type === "paragraph") return [paragraphElement(entry)];
  return entry.type === "notice" || entry.type === "error" ? [messageElement(entry)] : [];
}
