// The upper window of a Z-code story, and how much room there is for one.

/** @import { Room, Run, UpperWindow } from "./types.js" */
import { byId, make } from "./dom.js";
import { fitRows, fixedRow } from "./fixed.js";
import { onEdit, standingLine } from "./prompt.js";
import { textOf } from "./runs.js";

/** A higher window is a menu or a form. */
const STATUS_ROWS = 3;
/** Stories are written for 80 columns, and many a status line loses its parts below 60. */
const COLUMNS = { most: 80, onPhone: 60, fewest: 40 };
/** With fewer, as while a phone's keyboard is up, some stories quit. */
const FEWEST_ROWS = 24;
/** The size of a phone's text in pixels, unless the player has changed it. */
const PHONE_TEXT = 17;
/** A cell's width in ems of the running text, and its height in widths, as in `window.css`. */
const CELL = { width: 0.43, height: 2.2 };
/** The pixels below a window of full height, for the keys and a line or two of the log. */
const SPARE_HEIGHT = 130;

const holder = byId("window", HTMLElement);
const grid = byId("window-rows", HTMLElement);
const cursor = byId("window-cursor", HTMLElement);
const news = byId("window-news", HTMLElement);
/** @type {Run[][]} */
let shown = [];

onEdit(echoAtCursor);

/**
 * @param {UpperWindow | null} upper
 * @param {boolean} isQuiet Whether it changes by itself, so that reading it out would never end.
 */
export function showWindow(upper, isQuiet) {
  const [before, rows] = [shown, upper?.rows ?? []];
  shown = rows;
  holder.hidden = !upper;
  // A high one may have to scroll.
  holder.tabIndex = rows.length > STATUS_ROWS ? 0 : -1;
  fitRows(holder, rows);
  holder.style.setProperty("--rows", String(Math.max(rows.length, 1)));
  while (grid.childElementCount > rows.length) grid.lastElementChild?.remove();
  // The other rows stay, and with them a selection and a screen reader's place.
  const changed = [...rows.keys()].filter((at) => JSON.stringify(rows[at]) !== JSON.stringify(before[at]));
  for (const at of changed) {
    const [old, element] = [grid.children[at], fixedRow(rows[at] ?? [])];
    if (old) old.replaceWith(element);
    else grid.append(element);
  }
  placeCursor(upper?.cursor ?? null);

  if (upper) news.ariaLive ??= "polite";
  if (rows.length <= STATUS_ROWS || isQuiet) news.replaceChildren();
  else if (changed.length > 0) {
    const told = rows.filter((row, at) => changed.includes(at) && hasGained(row, before[at] ?? []));
    news.replaceChildren(...told.map((row) => make("p", "", [textOf(row).trim()])));
  }
}

/** @param {UpperWindow["cursor"]} place */
function placeCursor(place) {
  const former = cursor.style.cssText;
  cursor.hidden = !place;
  if (!place) return;
  cursor.style.setProperty("--row", String(place.row));
  cursor.style.setProperty("--column", String(place.column));
  if (cursor.style.cssText !== former) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** A line that the story reads in the window shows there too. */
function echoAtCursor() {
  cursor.textContent = standingLine().startsWith("/") ? "" : standingLine();
}

/**
 * Whether a row with words has got a character or a highlight. The one that a menu's mark has left
 * has not.
 * @param {Run[]} row
 * @param {Run[]} before
 */
function hasGained(row, before) {
  /** @param {Run[]} runs */
  const cells = (runs) => runs.flatMap((run) => [...run.text].map((character) => ({ ...run, character })));
  const old = cells(before);
  const isGain = cells(row).some(
    ({ character, reverse }, at) =>
      character !== " " && (character !== old[at]?.character || (reverse && !old[at]?.reverse)),
  );
  return isGain && /[\p{L}\p{N}]/u.test(textOf(row));
}

/**
 * The columns and rows that fit the page as it is now.
 * @returns {Room}
 */
export function room() {
  const [play, prompt] = [byId("play", HTMLElement), byId("prompt", HTMLElement)];
  const width = Math.min(play.offsetWidth, parseFloat(getComputedStyle(holder).maxWidth));
  const height = play.offsetHeight - prompt.offsetHeight - SPARE_HEIGHT;
  const text = parseFloat(getComputedStyle(prompt).fontSize);
  const fewest = Math.max(COLUMNS.fewest, Math.round((COLUMNS.onPhone * PHONE_TEXT) / text));
  const columns = Math.min(COLUMNS.most, Math.max(fewest, Math.floor(width / (CELL.width * text))));
  const rowHeight = Math.max(1, Math.round((CELL.height * width) / columns));
  return { columns, rows: Math.max(FEWEST_ROWS, Math.floor(height / rowHeight)) };
}
