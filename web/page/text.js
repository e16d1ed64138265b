// Paragraphs as flowing text.

/** @import { Message, Paragraph, Run } from "./types.js" */
import { WIDEST_TABLE, diagramsIn, hasColumns } from "./diagrams.js";
import { make } from "./dom.js";
import { diagramBlock, extendRow, fixedBlock } from "./fixed.js";
import { fillLine, styled } from "./links.js";
import { lines, textOf } from "./runs.js";

/** The log drops whole turns, so a paragraph that never ends must be ended for it. */
const MOST_PARTS = 2000;

/**
 * @param {Paragraph} paragraph
 * @param {boolean} [isBook] Whether it was written for the console's cells.
 */
export function paragraphElement({ gap, runs, indents: [hanging, right] }, isBook = false) {
  const element = make("div", "paragraph");
  element.style.setProperty("--gap", String(gap));
  element.style.setProperty("--right", String(right));
  appendLines(element, lines(runs), hanging, isBook);
  return element;
}

/**
 * Goes on in the last line of a paragraph, if the element is one and has room.
 * @param {Element} element
 * @param {Paragraph} paragraph
 * @returns {Element | null} Where the new text begins.
 */
export function extendParagraph(element, { runs }) {
  const [first = [], ...rest] = lines(runs);
  const line = [...element.querySelectorAll("p")].at(-1);
  if (!line || element.querySelectorAll("*").length > MOST_PARTS) return null;
  const count = line.childElementCount;
  if (!line.matches(".fixed-row")) for (const node of styled(first)) line.append(node);
  else if ((line.textContent + textOf(first)).length <= WIDEST_TABLE) extendRow(line, first);
  else return null;
  appendLines(element, rest, 0, false);
  return line.children[count] ?? line;
}

/**
 * @param {Element} element
 * @param {Run[][]} all
 * @param {number} hanging
 * @param {boolean} isBook
 */
function appendLines(element, all, hanging, isBook) {
  let done = 0;
  for (const { from, to, indent } of diagramsIn(all, () => hanging)) {
    appendProse(element, all.slice(done, from), hanging);
    const rows = all.slice(from, (done = to));
    if (!indent) element.append(diagramBlock(isBook ? withoutMargin(rows) : rows, isBook));
    else for (const row of rows) element.appendChild(lineElement(row, hanging + indent)).classList.add("tabular");
  }
  appendProse(element, all.slice(done), hanging);
}

/**
 * @param {Element} element
 * @param {Run[][]} all
 * @param {number} hanging
 */
function appendProse(element, all, hanging) {
  for (const group of groups(all)) {
    if (group.every(isFixed) && group.some(isDrawn)) element.append(fixedBlock(group));
    else for (const line of group) element.append(lineElement(line, hanging));
  }
}

/**
 * @param {Run[]} line
 * @param {number} hanging
 */
function lineElement(line, hanging) {
  const row = make("p", "");
  if (hanging > 0) {
    row.classList.add("hanging");
    row.style.setProperty("--hanging", String(hanging));
    const [margin, rest] = split(line, hanging);
    // Later lines begin with the indent as spaces, and the first with a label such as "a)".
    if (textOf(margin).endsWith(" ")) {
      row.append(make("span", "label", styled(margin)));
      line = rest;
    }
  }
  row.classList.toggle("empty", line.length === 0);
  fillLine(row, line);
  return row;
}

/**
 * A book indents to make room for a picture, which in flowing text is above.
 * @param {Run[][]} rows
 */
function withoutMargin(rows) {
  const indents = rows.map((row) => textOf(row).search(/[^ ]/)).filter((indent) => indent >= 0);
  const margin = indents.reduce((one, other) => Math.min(one, other), WIDEST_TABLE);
  return rows.map((row) => split(row, margin)[1]);
}

/** @param {Run[]} line */
const isFixed = (line) => line.length > 0 && line.every((run) => run.fixed) && textOf(line).length <= WIDEST_TABLE;

/**
 * Whether a line of fixed width is part of a box, a table or a drawing, which wrapping would ruin.
 * @param {Run[]} line
 */
const isDrawn = (line) =>
  line.some((run) => run.reverse || run.background) || hasColumns(textOf(line)) || textOf(line).startsWith("  ");

/**
 * Lines of fixed width that follow each other, and every other line by itself.
 * @param {Run[][]} all
 */
function groups(all) {
  /** @type {Run[][][]} */
  const found = [];
  all.forEach((line, index) => {
    if (isFixed(line) && isFixed(all[index - 1] ?? [])) found.at(-1)?.push(line);
    else found.push([line]);
  });
  return found;
}

/**
 * @param {Message} message
 * @param {string} prompt
 */
export function messageElement({ type, text }, prompt = "") {
  const element = make("p", type, [text]);
  if (type === "input") element.dataset.prompt = prompt.trim();
  else element.lang = document.documentElement.lang;
  return element;
}

/**
 * The first so many characters, and the rest.
 * @param {Run[]} runs
 * @param {number} count
 * @returns {[Run[], Run[]]}
 */
function split(runs, count) {
  /** @type {[Run[], Run[]]} */
  const [before, after] = [[], []];
  for (const run of runs) {
    const head = [...run.text.slice(0, 2 * count)].slice(0, count).join("");
    count -= [...head].length;
    if (head) before.push({ ...run, text: head });
    if (head !== run.text) after.push({ ...run, text: run.text.slice(head.length) });
  }
  return [before, after];
}
