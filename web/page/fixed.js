// Rows of characters that keep their columns: the upper window, and boxes and tables in the text.

/** @import { Run } from "./types.js" */
import { make } from "./dom.js";
import { lengthOf, runElement } from "./runs.js";

/**
 * Each run is as wide as its characters' cells, whichever font has to supply them.
 * @param {Run[]} runs
 */
export function fixedRow(runs) {
  const elements = runs.map((run) => {
    const element = runElement(run);
    element.style.setProperty("--length", String(lengthOf([run])));
    return element;
  });
  return make("p", "fixed-row", elements);
}

/**
 * @param {HTMLElement} row The last of its block.
 * @param {Run[]} runs
 */
export function extendRow(row, runs) {
  row.append(...fixedRow(runs).children);
  const style = row.parentElement?.style;
  const columns = Math.max(Number(style?.getPropertyValue("--columns")), [...(row.textContent ?? "")].length);
  style?.setProperty("--columns", String(columns));
}

/**
 * Makes the type in the block as small as its longest row needs.
 * @param {HTMLElement} block
 * @param {Run[][]} rows
 */
export function fitRows(block, rows) {
  const columns = rows.reduce((most, row) => Math.max(most, lengthOf(row)), 1);
  block.style.setProperty("--columns", String(columns));
}

/** @param {Run[][]} rows */
export function fixedBlock(rows) {
  const box = boxOf(rows);
  const block = make("div", box ? "fixed-block quotation" : "fixed-block", (box ?? rows).map(fixedRow));
  fitRows(block, box ?? rows);
  return block;
}

/**
 * The rows without their indent, if they are an indented rectangle in reverse. It was meant for the
 * middle of the screen.
 * @param {Run[][]} rows
 */
function boxOf(rows) {
  const indent = rows[0]?.[0]?.text;
  const box = rows.map((row) => row.slice(1));
  const isIndented = rows.every(([first]) => first && !first.reverse && first.text === indent && !indent.trim());
  const isSolid = box.every((row) => row.every((run) => run.reverse) && lengthOf(row) === lengthOf(box[0] ?? []));
  return isIndented && isSolid && rows.length > 1 ? box : null;
}
