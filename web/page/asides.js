// What the player is told outside the book while the console hides the log, such as `/help`.

/** @import { LogItem, Message } from "./types.js" */
import { arranged } from "./arrange.js";
import { byId, focusPrompt, refill } from "./dom.js";
import { messageElement, paragraphElement } from "./text.js";

const box = byId("asides", HTMLElement);
const text = byId("asides-text", HTMLElement);

byId("asides-close", HTMLElement).addEventListener("click", closeAsides);

/** @param {LogItem[]} entries */
export function showAsides(entries) {
  const elements = arranged(entries).flatMap((entry) => {
    if (entry.type === "paragraph") return [paragraphElement(entry)];
    return entry.type === "notice" || entry.type === "error" ? [messageElement(entry)] : [];
  });
  if (elements.length === 0 && box.contains(document.activeElement)) focusPrompt();
  refill(text, elements, text);
  box.hidden = elements.length === 0;
  text.scrollTop = 0;
}

/** @param {Message} message */
export function addAside(message) {
  if (!document.body.matches(".console")) return;
  text.append(messageElement(message));
  box.hidden = false;
}

export function closeAsides() {
  showAsides([]);
}

/** What scrolls of them, if they are on show. */
export const openAsides = () => (text.offsetParent ? text : null);
