// The transcript. It is the page's only live region, and each turn is appended to it.

/** @import { LogItem, Message, Turn, Update } from "./types.js" */
import { addAside } from "./asides.js";
import { byId, refill } from "./dom.js";
import { retireLinks } from "./links.js";
import { forgetTurns, turnElement } from "./turns.js";

const MOST_TURNS = 500;
/** Someone who has scrolled this close to the end has read it all. */
const NEAR_END_PIXELS = 24;

const log = byId("log", HTMLElement);
const scroller = byId("scroller", HTMLElement);
const more = byId("more", HTMLElement);
/**
 * The first thing that the player has not read.
 * @type {Element | null}
 */
let unread = null;
/** Whether the next turn leaves `unread` as it is. */
let isHeld = false;

// A picture that arrives, or a keyboard that rises, must not push the new text out of view.
const resizing = new ResizeObserver(reveal);
resizing.observe(scroller);
resizing.observe(log);
for (const event of ["wheel", "touchmove", "pointerdown"]) {
  scroller.addEventListener(event, () => (unread = null), { passive: true });
}
scroller.addEventListener("scroll", offerMore, { passive: true });
more.addEventListener("click", () => scrollLog(1));

/** Scrolls to the end, but never past the beginning of the new text. */
function reveal() {
  unread?.scrollIntoView({ block: "start" });
  offerMore();
}

/** A phone shows no scroll bar, so nothing else tells that a book's links are further down. */
function offerMore() {
  const isAllSeen = log.getBoundingClientRect().bottom < scroller.getBoundingClientRect().bottom + NEAR_END_PIXELS;
  more.classList.toggle("blank", isAllSeen);
}

/** For text that the player has typed past. The answer does not scroll it away. */
export function holdPlace() {
  isHeld = true;
}

/**
 * Starts again with these turns, which a screen reader does not read out.
 * @param {Turn[]} turns
 * @param {Update} update
 */
export function resetLog(turns, update) {
  forgetTurns();
  isHeld = false;
  const made = turns.map((turn) => turnElement(turn.entries, update, turn.language));
  const sections = made.map(({ section }) => section);
  const current = turns.findLastIndex((turn) => turn.moved);
  sections.slice(0, Math.max(current, 0)).forEach(retireLinks);
  if (sections.length > 0) log.ariaLive = "off";
  const filled = sections.filter((section, index) => index === 0 || section.hasChildNodes());
  refill(log, filled, byId("choices", HTMLElement));
  unread = made.findLast(({ start }) => start)?.start ?? null;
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
  const isReading = scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - NEAR_END_PIXELS;
  const { section, start } = turnElement(entries, update);
  const stays = isHeld ? unread?.isConnected : !isAsked && isReading && !start?.matches(".wipe");
  isHeld = false;
  if (start || !log.hasChildNodes()) append(section, stays ? unread : start);
}

/** @param {Message} message */
export function remark(message) {
  const { section } = turnElement([message], null);
  append(section, unread ?? section);
  addAside(message);
}

export const retireLogLinks = () => retireLinks(log);

/**
 * The numbers of the links that can be followed in the log.
 * @param {boolean} reachable Whether the log is on show.
 */
export function liveLinks(reachable) {
  const anchors = [...log.querySelectorAll("a")].filter((anchor) => anchor.href);
  for (const anchor of anchors) anchor.tabIndex = reachable ? 0 : -1;
  scroller.tabIndex = reachable ? 0 : -1;
  return new Set((reachable ? anchors : []).map((anchor) => Number(anchor.dataset.link)));
}

/**
 * @param {number} pages
 * @param {HTMLElement | null} [standIn] What is shown in place of the log.
 */
export function scrollLog(pages, standIn) {
  if (!standIn) unread = null;
  const view = standIn ?? scroller;
  view.scrollBy({ top: pages * view.clientHeight * 0.85 });
}

/**
 * @param {HTMLElement} section
 * @param {Element | null} firstUnread
 */
function append(section, firstUnread) {
  if (section.hasChildNodes() || !log.hasChildNodes()) log.append(section);
  while (log.childElementCount > MOST_TURNS) log.firstElementChild?.remove();
  unread = firstUnread;
  reveal();
}
