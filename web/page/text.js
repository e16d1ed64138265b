// Paragraphs as flowing text.

/** @import { Message, Paragraph, Run } from "./types.js" */
import { make } from "./dom.js";
import { extendRow, fixedBlock } from "./fixed.js";
import { say } from "./locale.js";
import { runElement, textOf } from "./runs.js";

/** Columns made of spaces, and boxes, keep their shape only in type of fixed width. */
const TABULAR = /\S {3,}\S|[^\s.,:;!?"'»«“”)] {2}\S|[\u2500-\u259f]|[-=+|_*#/\\]{8}/;
/** A longer line is prose, whatever its spaces. */
const WIDEST_TABLE = 80;
/** The log drops whole turns, so a paragraph that never ends must be ended for it. */
const MOST_PARTS = 2000;

/** @param {Paragraph} paragraph */
export function paragraphElement({ gap, runs, indents: [hanging, right] }) {
  const element = make("div", "paragraph");
  element.style.setProperty("--gap", String(gap));
  element.style.setProperty("--right", String(right));
  appendLines(element, lines(runs), hanging);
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
  appendLines(element, rest, 0);
  return line.children[count] ?? line;
}

/**
 * @param {Element} element
 * @param {Run[][]} all
 * @param {number} hanging
 */
function appendLines(element, all, hanging) {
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
  const text = textOf(line);
  row.classList.toggle("tabular", text.length <= WIDEST_TABLE && TABULAR.test(text));
  row.classList.toggle("empty", line.length === 0);
  for (const node of styled(line)) row.append(node);
  return row;
}

/** @param {Run[]} line */
const isFixed = (line) => line.length > 0 && line.every((run) => run.fixed) && textOf(line).length <= WIDEST_TABLE;

/**
 * Whether a line of fixed width is part of a box, a table or a drawing, which wrapping would ruin.
 * @param {Run[]} line
 */
const isDrawn = (line) =>
  line.some((run) => run.reverse || run.background) || TABULAR.test(textOf(line)) || textOf(line).startsWith("  ");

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

/**
 * Runs as nodes. A link stays one element whatever styles change inside it.
 * @param {Run[]} runs
 * @param {(text: string) => (Node | string)[]} [content]
 */
export function styled(runs, content = (text) => [text]) {
  /** @type {HTMLElement[]} */
  const nodes = [];
  runs.forEach((run, index) => {
    const { link } = run;
    const span = runElement(run, content(run.text));
    if (link === null) nodes.push(span);
    else if (link === runs[index - 1]?.link) nodes.at(-1)?.append(span);
    else {
      const anchor = make("a", "", [span]);
      anchor.dataset.link = String(link);
      anchor.href = `#${link}`;
      anchor.title = say("page-link", { number: link });
      nodes.push(anchor);
    }
  });
  return nodes;
}

/**
 * Turns links into plain text. One that has the focus keeps it.
 * @param {ParentNode} parent
 */
export function retireLinks(parent) {
  for (const anchor of parent.querySelectorAll("a[href]")) {
    anchor.setAttribute("tabindex", "-1");
    anchor.removeAttribute("href");
    anchor.removeAttribute("title");
  }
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
