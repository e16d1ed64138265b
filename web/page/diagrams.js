// Boards, boxes and tables that are drawn with spaces. They keep their shape only if all their lines
// are set in the same type of fixed width.

/** @import { Run } from "./types.js" */
import { textOf } from "./runs.js";

/** A longer line is prose, whatever its spaces. */
export const WIDEST_TABLE = 80;
/** What no prose has. */
const DRAWN = /\S {3,}\S|[\u2500-\u259f]|[-=+|_*#/\\]{8}/;
/** It is a slip of the author's, unless another line has one in the same column. */
const TWO_SPACES = /[^\s.,:;!?"'»«“”)] {2}\S/;
/** A term and its description, as in `/help`. */
const DEFINITION = /^(\s*\S+(?: \S+)* {2,})\S+(?: \S+)*\s*$/;
/** So many columns fit a phone in type that is easy to read. */
const NARROW = 40;
/** By how much a caption or a row without gaps may stick out of a diagram. */
const OVERHANG = 4;

/**
 * Lines `from` up to `to` are one diagram. If it is a wide list of terms, `indent` is the column of
 * their descriptions, which may wrap.
 * @typedef {{ from: number, to: number, indent: number }} Diagram
 */

/** @param {string} text */
const isWordy = (text) => 2 * text.replace(/\P{L}/gu, "").length > text.replace(/\s/g, "").length;

/**
 * An indent alone does not tell, since verse and lists have one.
 * @param {string} text
 */
const isDrawn = (text) => DRAWN.test(text) || (/^ {2,}\S/.test(text) && !isWordy(text));

/** @param {string} text */
export const hasColumns = (text) => DRAWN.test(text) || TWO_SPACES.test(text);

/**
 * @param {Run[][]} lines
 * @param {(index: number) => number} hanging The columns at the start of a line that are its margin.
 */
export function diagramsIn(lines, hanging) {
  // A story that asks for fixed width says itself where its diagrams are.
  const texts = lines.map((line, at) =>
    line.length > 0 && line.every((run) => run.fixed) ? "" : textOf(line).slice(hanging(at)).trimEnd(),
  );
  /** @type {Diagram[]} */
  const found = [];
  for (let from = 0, to = 0; from < texts.length; from = ++to) {
    while (texts[to] && (texts[to]?.length ?? 0) <= WIDEST_TABLE) to++;
    const diagram = diagramAmong(texts.slice(from, to));
    if (!diagram) continue;
    const last = found.at(-1);
    // An empty line is a row too.
    const isJoined = last?.to === from + diagram.from - 1 && !textOf(lines[last.to] ?? []).trim();
    if (isJoined && !last.indent && !diagram.indent) last.to = from + diagram.to;
    else found.push({ ...diagram, from: from + diagram.from, to: from + diagram.to });
  }
  return found;
}

/**
 * @param {string[]} texts Short lines with no empty one among them.
 * @returns {Diagram | null}
 */
function diagramAmong(texts) {
  const marked = texts.filter((text) => isDrawn(text) || TWO_SPACES.test(text));
  if (!marked.some(isDrawn) && !shareColumn(marked)) return null;
  let [from, to] = [texts.indexOf(marked[0] ?? ""), texts.lastIndexOf(marked.at(-1) ?? "") + 1];
  const width = marked.reduce((most, text) => Math.max(most, text.length), 0);
  // One long line of words has nothing to line up with, and would only shrink.
  if (marked.length === 1 && width > NARROW && marked.every(isWordy)) return null;
  const indents = new Set(texts.slice(from, to).map((text) => DEFINITION.exec(text)?.[1]?.length ?? 0));
  const [indent = 0] = indents;
  if (width > NARROW && indents.size === 1 && indent > 0 && marked.every(isWordy)) return { from, to, indent };

  /** @param {string | undefined} text */
  const belongs = (text) => text && (text.length <= width + OVERHANG || !isWordy(text));
  while (belongs(texts[from - 1])) from--;
  while (belongs(texts[to])) to++;
  return { from, to, indent: 0 };
}

/** @param {string[]} texts */
function shareColumn(texts) {
  const columns = texts.flatMap((text) => [...text.matchAll(/\S {2}\S/g)].map(({ index }) => index));
  return new Set(columns).size < columns.length;
}
