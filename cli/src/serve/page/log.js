// The transcript. It is the page's only live region, and each turn is appended to it.

/** @import { LogItem, Message, Picture, Turn, Update } from "./types.js" */
import { byId, make, refill } from "./dom.js";
import { figure, picturesAmong } from "./pictures.js";
import { isStaged } from "./stage.js";
import { messageElement, paragraphElement, retireLinks } from "./text.js";

const MOST_TURNS = 500;
/** Someone who has scrolled this close to the end has read it all. */
const NEAR_END_PIXELS = 24;

const log = byId("log", HTMLElement);
const scroller = byId("scroller", HTMLElement);
/**
 * The first thing that the player has not read.
 * @type {Element | null}
 */
let unread = null;
/** Whether nothing has been shown since the story last wiped the screen. */
let isWiped = true;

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
  isWiped = true;
  const sections = turns.map((turn) => make("section", "turn", elements(turn.entries, update)));
  const current = turns.findLastIndex((turn) => turn.moved);
  sections.slice(0, Math.max(current, 0)).forEach(retireLinks);
  if (sections.length > 0) log.ariaLive = "off";
  const filled = sections.filter((section, index) => index === 0 || section.hasChildNodes());
  refill(log, filled, byId("choices", HTMLElement));
  unread = beginning(log.lastElementChild);
  reveal();
  requestAnimationFrame(() => setTimeout(() => (log.ariaLive = "polite")));
}

/**
 * Appends a turn, or the part of one between two pauses.
 * @param {LogItem[]} entries
 * @param {Update} update
 * @param {boolean} isAsked What a timer prints does not take a reader away from earlier text.
 */
export function appendToLog(entries, update, isAsked) {
  const section = make("section", "turn", elements(entries, update));
  // A key or a tick that prints nothing leaves no trace.
  if (!section.hasChildNodes() && log.hasChildNodes()) return;
  const isReading = scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - NEAR_END_PIXELS;
  const start = beginning(section);
  append(section, !isAsked && isReading && start === section ? unread : start);
}

/** @param {Message} message */
export function remark(message) {
  isWiped = false;
  const section = make("section", "turn", [messageElement(message)]);
  append(section, unread ?? section);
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
 * @param {Element | null} firstUnread
 */
function append(section, firstUnread) {
  log.append(section);
  while (log.childElementCount > MOST_TURNS) log.firstElementChild?.remove();
  unread = firstUnread;
  reveal();
}

/**
 * Where to begin reading a turn. What it has wiped away is above that.
 * @param {Element | null} section
 */
const beginning = (section) => [...(section?.querySelectorAll(".wipe") ?? [])].at(-1) ?? section;

/**
 * @param {LogItem[]} entries
 * @param {Update} update
 */
function elements(entries, update) {
  return withCoverInView(entries).flatMap((entry) => {
    const wasWiped = isWiped;
    isWiped = entry.type === "clear";
    switch (entry.type) {
      case "clear":
        return wasWiped ? [] : [make("div", "wipe")];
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

/**
 * A story that wipes the screen as it opens must not wipe away its cover.
 * @param {LogItem[]} entries
 */
function withCoverInView(entries) {
  const wipe = entries.findLastIndex(({ type }) => type === "clear");
  const before = entries.slice(0, wipe + 1);
  return [...before.filter(({ type }) => type !== "picture"), ...picturesAmong(before), ...entries.slice(wipe + 1)];
}

/** @param {Picture} picture */
function illustration(picture) {
  const holder = make("figure", picture.screen === null ? "cover" : "");
  void figure(picture).then((canvas) => canvas && holder.append(canvas));
  return holder;
}
