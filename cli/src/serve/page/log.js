// The transcript. It is the page's only live region, and each turn is appended to it.

/** @import { LogItem, Message, Picture, Turn, Update } from "./types.js" */
import { byId, make, refill } from "./dom.js";
import { figure } from "./pictures.js";
import { isStaged } from "./stage.js";
import { messageElement, paragraphElement, retireLinks } from "./text.js";

const MOST_TURNS = 500;

const log = byId("log", HTMLElement);
const scroller = byId("scroller", HTMLElement);
/**
 * The first thing that the player has not read.
 * @type {Element | null}
 */
let unread = null;

// A picture that arrives, or a keyboard that rises, must not push the new text out of view.
const resizing = new ResizeObserver(reveal);
resizing.observe(scroller);
resizing.observe(log);
for (const event of ["wheel", "touchmove", "pointerdown"]) {
  scroller.addEventListener(event, () => (unread = null), { passive: true });
}

/** Scrolls to the end, but never past the beginning of the new text. */
function reveal() {
  unread?.scrollIntoView({ block: "start" });
}

/**
 * Starts again with these turns, which a screen reader does not read out.
 * @param {Turn[]} turns
 * @param {Update} update
 */
export function resetLog(turns, update) {
  const sections = turns.map((turn) => make("section", "turn", elements(turn.entries, update)));
  const current = turns.findLastIndex((turn) => turn.moved);
  sections.slice(0, Math.max(current, 0)).forEach(retireLinks);
  if (sections.length > 0) log.ariaLive = "off";
  refill(log, sections, byId("choices", HTMLElement));
  unread = log.lastElementChild;
  reveal();
  requestAnimationFrame(() => setTimeout(() => (log.ariaLive = "polite")));
}

/**
 * Appends a turn, or the part of one between two pauses.
 * @param {LogItem[]} entries
 * @param {Update} update
 */
export function appendToLog(entries, update) {
  append(make("section", "turn", elements(entries, update)));
}

/** @param {Message} message */
export function remark(message) {
  const before = unread;
  append(make("section", "turn", [messageElement(message)]), before);
}

export const retireLogLinks = () => retireLinks(log);

/**
 * The numbers of the links that can be followed in the log.
 * @param {boolean} reachable Whether the Tab key stops at them.
 */
export function liveLinks(reachable) {
  const anchors = [...log.querySelectorAll("a")].filter((anchor) => anchor.href);
  for (const anchor of anchors) anchor.tabIndex = reachable ? 0 : -1;
  scroller.tabIndex = reachable ? 0 : -1;
  return new Set(anchors.map((anchor) => Number(anchor.dataset.link)));
}

/** @param {number} pages */
export function scrollLog(pages) {
  unread = null;
  scroller.scrollBy({ top: pages * scroller.clientHeight * 0.85 });
}

/**
 * @param {HTMLElement} section
 * @param {Element | null} [stillUnread]
 */
function append(section, stillUnread) {
  log.append(section);
  while (log.childElementCount > MOST_TURNS) log.firstElementChild?.remove();
  unread = stillUnread ?? section;
  reveal();
}

/**
 * @param {LogItem[]} entries
 * @param {Update} update
 */
function elements(entries, update) {
  return entries.flatMap((entry) => {
    switch (entry.type) {
      case "paragraph":
        return [paragraphElement(entry)];
      case "picture":
        return isStaged(entry, update) ? [] : [illustration(entry)];
      case "music":
      case "pause":
        return [];
      default:
        return [messageElement(entry, update.frame.prompt)];
    }
  });
}

/** @param {Picture} picture */
function illustration(picture) {
  const holder = make("figure", "");
  void figure(picture).then((canvas) => canvas && holder.append(canvas));
  return holder;
}
