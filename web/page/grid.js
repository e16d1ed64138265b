// Text as the console sets it: one cell for each character, and a break at the edge.

/** @import { LogItem, Run } from "./types.js" */
import { lines } from "./runs.js";

/** The 32 columns less a border of one cell on each side. */
const COLUMNS = 30;

/** Each voicing mark that joins its kana, as the one that stands in a cell of its own. */
const VOICING = new Map([
  ["\u3099", "゛"],
  ["\u309a", "゜"],
]);

const segmenter = new Intl.Segmenter();

/** @param {string} text */
export const graphemes = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/**
 * @param {string} text
 * @returns {string[]}
 */
export function cells(text) {
  const found = [];
  for (const segment of graphemes(text)) {
    // Half-width kana are the console's own, and fill its square cells as the full-width ones do.
    const isKana = /^[\u3041-\u30ff\uff61-\uff9f]/.test(segment) && !/^[゛゜]/.test(segment);
    if (!isKana) found.push(segment);
    else for (const part of segment.normalize("NFKD")) found.push(VOICING.get(part) ?? part);
  }
  return found;
}

/** @param {Run[]} line */
export function rowsOfLine(line) {
  const all = line.flatMap((run) => cells(run.text).map((text) => ({ ...run, text })));
  const length = Math.max(1, Math.ceil(all.length / COLUMNS));
  return Array.from({ length }, (_, row) => all.slice(row * COLUMNS, (row + 1) * COLUMNS));
}

/**
 * The rows of a page. Each run is one cell.
 * @param {LogItem[]} page
 */
export function rows(page) {
  /** @type {Run[][]} */
  const found = [];
  for (const entry of page) {
    if (entry.type !== "paragraph") continue;
    for (let empty = 0; empty < entry.gap; empty++) found.push([]);
    for (const row of lines(entry.runs).flatMap(rowsOfLine)) found.push(row);
  }
  while (found.at(-1)?.length === 0) found.pop();
  return found;
}
