// Puts a turn's entries in the order, and the pieces, in which they are read as flowing text.

/** @import { LogItem, Paragraph, Run, Update } from "./types.js" */
import { diagramsIn } from "./diagrams.js";
import { rowsOfLine } from "./grid.js";
import { lines } from "./runs.js";

const CELL_PIXELS = 8;
/** @type {Run} */
const BREAK = { text: "\n", bold: false, colour: null, link: null };

/**
 * Puts the story's cover above its opening, unless the opening shows that picture anyway.
 * @param {Update} update
 */
export function addCover({ story: { cover }, whole, turns: [first] }) {
  if (!cover || !whole || !first?.moved || first.entries[0]?.type === "input") return;
  const unless = first.entries.flatMap((entry) => (entry.type === "picture" ? [entry.file] : []));
  first.entries.unshift({ type: "cover", file: cover, unless });
}

/**
 * An opening waits for a key so that its picture is not replaced, or its text wiped. Where neither
 * would happen, a newcomer gets to the first prompt at once.
 * @param {LogItem[]} entries
 */
export function withoutIdlePauses(entries) {
  const picture = entries.findIndex(({ type }) => type === "picture");
  const wipe = entries.findLastIndex(({ type }) => type === "clear");
  const isIdle = (/** @type {number} */ at) => at > wipe && (picture < 0 || at < picture);
  return entries.filter((entry, at) => !(entry.type === "pause" && entry.seconds === null && isIdle(at)));
}

/** @param {LogItem[]} entries */
export const arranged = (entries) => withPicturesInPlace(withWholeDiagrams(withCoverInView(entries)));

/**
 * A story that wipes the screen as it opens must not wipe away its cover.
 * @param {LogItem[]} entries
 */
function withCoverInView(entries) {
  const wipe = entries.findLastIndex(({ type }) => type === "clear");
  const before = entries.slice(0, wipe + 1);
  const isPicture = (/** @type {LogItem} */ { type }) => type === "picture" || type === "cover";
  return [...before.filter((it) => !isPicture(it)), ...before.filter(isPicture), ...entries.slice(wipe + 1)];
}

/**
 * Joins the paragraphs that a diagram runs through, as it does if each row is a message of its own.
 * @param {LogItem[]} entries
 */
function withWholeDiagrams(entries) {
  const rows = entries.flatMap((entry, index) => {
    // Two empty lines end any diagram.
    const own = entry.type === "paragraph" ? [...Array(Math.min(entry.gap, 2)).fill([]), ...lines(entry.runs)] : [[], []];
    return own.map((line) => ({ line, index, hanging: entry.type === "paragraph" ? entry.indents[0] : 0 }));
  });
  const diagrams = diagramsIn(rows.map(({ line }) => line), (at) => rows[at]?.hanging ?? 0);
  const spanned = diagrams.flatMap(({ from, to }) => rows.slice(from, to).filter((it) => it.index !== rows[from]?.index));
  const joined = new Set(spanned.map(({ index }) => index));

  /** @type {LogItem[]} */
  const found = [];
  entries.forEach((entry, index) => {
    const last = found.at(-1);
    if (entry.type !== "paragraph") found.push(entry);
    else if (joined.has(index) && last?.type === "paragraph" && `${last.indents}` === `${entry.indents}`) {
      last.runs.push({ ...BREAK, text: "\n".repeat(1 + entry.gap) });
      for (const run of entry.runs) last.runs.push(run);
    } else found.push({ ...entry, runs: [...entry.runs] });
  });
  return found;
}

/**
 * A book's page is one paragraph, and its pictures come before it. Each goes below the lines that are
 * above it on the console, and below the heading.
 * @param {LogItem[]} entries
 */
function withPicturesInPlace(entries) {
  const at = entries.findIndex(({ type }) => type === "paragraph");
  const page = entries[at];
  const pictures = entries.slice(0, at).filter((it) => it.type === "picture").filter((it) => it.screen === "lower");
  if (page?.type !== "paragraph" || pictures.length === 0) return entries;

  const all = lines(page.runs);
  const hasHeading = all[1]?.length === 0 && rowsOfLine(all[0] ?? []).length <= 2;
  /** @type {LogItem[]} */
  const found = entries.slice(0, at).filter((it) => it.type !== "picture" || it.screen !== "lower");
  // The first row is the screen's border.
  let [taken, row] = [0, 1];
  /** @param {Run[][]} some */
  const print = (some) => some.some((line) => line.length > 0) && found.push(paragraphOf(page, some));
  for (const picture of pictures) {
    const top = (picture.rectangle?.y ?? 0) / CELL_PIXELS;
    const from = taken;
    for (let line; (line = all[taken]) && (row + 1 <= top || (hasHeading && taken === 0)); taken++) {
      row += rowsOfLine(line).length;
    }
    print(all.slice(from, taken));
    found.push(picture);
  }
  print(all.slice(taken));
  return [...found, ...entries.slice(at + 1)];
}

/**
 * @param {Paragraph} model
 * @param {Run[][]} some
 * @returns {Paragraph}
 */
function paragraphOf(model, some) {
  const hasText = (/** @type {Run[]} */ line) => line.length > 0;
  const trimmed = some.slice(some.findIndex(hasText), some.findLastIndex(hasText) + 1);
  return { ...model, runs: trimmed.flatMap((line, index) => (index > 0 ? [BREAK, ...line] : line)) };
}
