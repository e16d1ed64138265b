// The bar at the top. In a small window its tools, but for Undo, are in a menu.

import { byId, focusPrompt, make } from "./dom.js";

const menu = byId("menu", HTMLElement);
const tools = byId("tools", HTMLElement);

const isOpen = () => menu.ariaExpanded === "true";

function close() {
  if (isOpen() && tools.contains(document.activeElement)) menu.focus();
  menu.ariaExpanded = "false";
}

/** @param {string} status If it is too long, the score at its end stays and what comes before is cut. */
export function showStatus(status) {
  const parts = /^(.*\S)((?: {2,}| [·|] )\S.*)$/.exec(status)?.slice(1) ?? [status];
  byId("status", HTMLElement).replaceChildren(...parts.filter(Boolean).map((part) => make("span", "", [part])));
}

export function watchToolbar() {
  menu.addEventListener("click", () => (menu.ariaExpanded = String(!isOpen())));
  // This comes before the tool acts, so that a dialog gives the focus back to the right place.
  document.addEventListener("click", beforeClick, { capture: true });
  // On the window it comes before a story that takes keys.
  window.addEventListener("keydown", beforeKey, { capture: true });
  document.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !target.closest("nav")) menu.ariaExpanded = "false";
  });
}

/** @param {MouseEvent} event */
function beforeClick(event) {
  const { target } = event;
  if (!(target instanceof Element) || menu.contains(target)) return;
  // The next Enter is meant for the story, and must not use the tool again. A switch keeps the focus.
  if (tools.contains(target) && document.activeElement?.closest("nav") && !target.ariaPressed) focusPrompt();
  // A tap beside the menu closes it, and does not follow a link as well.
  if (isOpen() && target.closest("main")) {
    event.preventDefault();
    event.stopPropagation();
  }
  close();
}

/** @param {KeyboardEvent} event */
function beforeKey(event) {
  if (event.key !== "Escape" || !isOpen()) return;
  event.stopPropagation();
  close();
}
