// Rows of characters that keep their columns: the upper window, and boxes and tables in the text.

/** @import { Run } from "./types.js" */
import { make } from "./dom.js";
import { cells, graphemes } from "./grid.js";
import { styled } from "./links.js";
import { lengthOf, runElement, textOf } from "./runs.js";

/** Characters that take two columns of a terminal. */
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}\p{Emoji_Presentation}]/u;
/** More columns than these may have to scroll on a phone. */
const SURE_TO_FIT = 64;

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
  return reachable(block);
}

/**
 * Lines that the story drew with spaces, not knowing that its type might be proportional.
 * @param {Run[][]} rows
 * @param {boolean} isBook On the console every character takes one square cell.
 */
export function diagramBlock(rows, isBook) {
  /** @param {string} character */
  const span = (character) => (isBook ? cells(character).length : WIDE.test(character) ? 2 : 1);
  /** @param {string} text */
  const columnsOf = (text) => graphemes(text).reduce((sum, character) => sum + span(character), 0);
  /** @param {string} text A sign from another font has another width, so each gets a box. */
  const boxes = (text) =>
    (/^[ -~]*$/.test(text) ? [text] : graphemes(text)).map((part) => {
      const box = make("span", "cells", [part]);
      box.style.setProperty("--length", String(columnsOf(part)));
      return box;
    });
  const block = make("div", "fixed-block diagram", rows.map((row) => make("p", "fixed-row", styled(row, boxes))));
  const columns = rows.reduce((most, row) => Math.max(most, columnsOf(textOf(row).trimEnd())), 1);
  block.style.setProperty("--columns", String(columns));
  block.classList.toggle("square", isBook && WIDE.test(block.textContent));
  const links = [...block.querySelectorAll("a")].map((link) => columnsOf(link.textContent));
  block.style.setProperty("--shortest-link", String(links.reduce((one, other) => Math.min(one, other), columns)));
  return reachable(block);
}

/** @param {HTMLElement} block What scrolls must be within the keyboard's reach. */
function reachable(block) {
  if (Number(block.style.getPropertyValue("--columns")) > SURE_TO_FIT) block.tabIndex = 0;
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
