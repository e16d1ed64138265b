// A book as on the console: two screens of 256 × 192 pixels and 32 × 24 cells.

/** @import { LogItem, Run, Update } from "./types.js" */
import { openAsides, showAsides } from "./asides.js";
import { byId, make, refill } from "./dom.js";
import { rows } from "./grid.js";
import { retireLinks, styled } from "./links.js";
import { say } from "./locale.js";
import { frameIn, picturesAmong, screenful } from "./pictures.js";

/** Each cell is an element, so there must be an end to them. */
const MOST_ROWS = 1000;
/** Letters that a font draws narrow, which are stretched to fill a square cell. */
const NARROW = /^[!-\u052f\u2010-\u2027\u2660-\u2667]/;

const screens = byId("screens", HTMLElement);
const lower = byId("lower", HTMLElement);
const grid = lower.appendChild(make("div", "grid"));
// The log has the same text in whole words.
grid.ariaHidden = "true";
const showUpper = frameIn(byId("upper", HTMLElement));
const showLower = frameIn(lower);
let shown = "";
/**
 * The last page with anything to read. It stays for an ending that prints nothing.
 * @type {LogItem[]}
 */
let lastPage = [];

/** @param {LogItem[]} entries */
const hasText = (entries) => entries.some((it) => it.type === "paragraph" && it.runs.some((run) => run.text.trim()));

/**
 * @param {Update} update
 * @param {boolean} isOn
 */
export function showScreens(update, isOn) {
  const { frame, turns, offers_resume } = update;
  const latest = turns.findLast(({ moved, entries }) => moved && hasText(entries));
  lastPage = latest?.entries ?? (update.whole ? [] : lastPage);
  screens.hidden = !isOn;
  document.body.classList.toggle("console", isOn);
  if (!isOn) return;

  const isBare = frame.expects.type === "nothing" && !hasText(update.page) && update.lower.length === 0;
  const page = isBare ? ending() : update.page;
  const pictures = isBare ? picturesAmong(page).filter(({ screen }) => screen === "lower") : update.lower;
  void showUpper(screenful(update.upper));
  void showLower(screenful(update.picture ? [update.picture, ...pictures] : pictures));

  const wanted = JSON.stringify([page, frame.links, offers_resume]);
  if (wanted !== shown) {
    shown = wanted;
    refill(grid, rows(page).slice(0, MOST_ROWS).map(rowElement), lower);
    lower.scrollTop = 0;
    if (offers_resume || frame.links.length === 0) retireLinks(grid);
    // The keyboard has the buttons that stand for them.
    for (const anchor of grid.querySelectorAll("a")) anchor.tabIndex = -1;
  }
  const turn = turns.at(-1);
  showAsides(turn?.entries.filter((entry) => !turn.moved || entry.type !== "paragraph") ?? []);
}

/** What Page Up and Page Down move, if the console is on show. */
export const consoleScroller = () => (screens.hidden ? null : (openAsides() ?? lower));

/** @returns {LogItem[]} */
function ending() {
  const runs = [{ text: say("page-story-over"), bold: false, colour: null, link: null }];
  return hasText(lastPage) ? lastPage : [{ type: "paragraph", gap: 0, runs, indents: [0, 0] }];
}

/** @param {Run[]} row */
function rowElement(row) {
  /** @param {string} text */
  const cell = (text) => [make("span", NARROW.test(text) ? "cell narrow" : "cell", [text])];
  return make("div", "row", styled(row, cell));
}
