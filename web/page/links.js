// A book's links. Each shows its number, and on a phone has room for a finger.

/** @import { Run } from "./types.js" */
import { make } from "./dom.js";
import { say } from "./locale.js";
import { runElement, textOf } from "./runs.js";

/** A link of no more characters than this may be narrower than a finger. */
const SHORT = 5;
const BULLET = /^[^\p{L}]{0,4}$/u;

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
 * A line of flowing text. One that is a single link, but for a bullet, is a choice,
 * and all its width can be tapped.
 * @param {HTMLElement} row
 * @param {Run[]} line
 */
export function fillLine(row, line) {
  const link = line.at(-1)?.link ?? null;
  const before = line.filter((run) => run.link !== link);
  const isAlone = before.every((run) => run.link === null) && BULLET.test(textOf(before));
  row.classList.toggle("choice", link !== null && isAlone && !row.matches(".hanging"));
  for (const node of styled(line)) {
    if (node.matches("a") && node.textContent.length <= SHORT) node.classList.add("short");
    row.append(node);
  }
}

/** @param {(number: string) => void} follow */
export function onLink(follow) {
  /** @param {MouseEvent} event */
  const take = (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-link][href]");
    if (!(link instanceof HTMLElement)) return;
    // Its address leads nowhere, in this tab or in a new one.
    event.preventDefault();
    if (event.type === "click") follow(link.dataset.link ?? "");
  };
  document.addEventListener("click", take);
  document.addEventListener("auxclick", take);
}
