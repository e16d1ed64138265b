// Turns as elements for the log. Each follows on from the one before.

/** @import { LogItem, Picture, Update } from "./types.js" */
import { arranged } from "./arrange.js";
import { make } from "./dom.js";
import { figure, isAmong } from "./pictures.js";
import { isStaged } from "./stage.js";
import { extendParagraph, messageElement, paragraphElement } from "./text.js";

/**
 * The last thing in the log.
 * @type {Element | null}
 */
let last = null;

export function forgetTurns() {
  last = null;
}

/**
 * A turn, and where to begin reading it: after what it wipes away, or in the line that it goes on
 * with. That is nowhere if it shows nothing, as many a key and tick does.
 * @param {LogItem[]} entries
 * @param {Update | null} update Messages need none.
 * @param {string | null} language That of an earlier turn.
 */
export function turnElement(entries, update, language = null) {
  const section = make("section", "turn");
  // A book may go on in another language, and this turn stays in its own.
  if (update) section.lang = language ?? update.story.language ?? "";
  /** @type {Element | null} */
  let start = null;
  for (const [index, entry] of arranged(entries).entries()) {
    const isJoined = entry.type === "paragraph" && index === 1 && entries[0]?.type === "join";
    const joint = isJoined && last ? extendParagraph(last, entry) : null;
    const element = joint ? null : entryElement(entry, update);
    if (element) last = section.appendChild(element);
    if (element && entry.type === "clear") start = element;
    start ??= joint ?? (element && section);
  }
  return { section, start };
}

/**
 * @param {LogItem} entry
 * @param {Update | null} update
 */
function entryElement(entry, update) {
  switch (entry.type) {
    case "clear":
      return !last || last.matches(".wipe") ? null : make("div", "wipe");
    case "paragraph":
      return paragraphElement(entry, update?.story.two_screens);
    case "cover":
      return illustration({ type: "picture", file: entry.file, screen: null, rectangle: null }, entry.unless);
    case "picture":
      return update && isStaged(entry, update) ? null : illustration(entry);
    case "join":
    case "music":
    case "pause":
      return null;
    default:
      return messageElement(entry, update?.frame.prompt);
  }
}

/**
 * @param {Picture} picture
 * @param {string[]} [unless] It is left out if it is one of these.
 */
function illustration(picture, unless = []) {
  const holder = make("figure", picture.screen === null ? "cover" : "");
  void Promise.all([figure(picture), unless.length > 0 && isAmong(picture.file, unless)]).then(
    ([canvas, isRepeated]) => (canvas && !isRepeated ? holder.append(canvas) : (holder.hidden = true)),
  );
  return holder;
}
