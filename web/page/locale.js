// Koine's own words on the page. They come from the catalogue, in the story's language.

/** @import { Texts, Update } from "./types.js" */
import { make } from "./dom.js";

const root = document.documentElement;
/** @type {Record<string, string>} */
let texts = JSON.parse(root.dataset.texts ?? "{}");
label();

/**
 * @template {keyof Texts} Id
 * @param {Id} id
 * @param {[Texts[Id]] extends [never] ? [] : [Record<Texts[Id], string | number>]} values
 */
export function say(id, ...values) {
  /** @type {Record<string, string | number>} */
  const named = values[0] ?? {};
  return (texts[id] ?? id).replace(/\{(\w+)\}/g, (whole, name) => String(named[name] ?? whole));
}

/**
 * Follows an edited story, or a book's other half, into another language.
 * @param {Update} update
 */
export function translate(update) {
  if (!update.texts || update.locale === root.lang) return;
  texts = update.texts;
  root.lang = update.locale;
  label();
}

/** Gives the elements the texts that their attributes name. */
function label() {
  for (const element of document.querySelectorAll("[data-text], [data-label]")) {
    const [content, name, title] = ["text", "label", "title"].map(
      (kind) => texts[element.getAttribute(`data-${kind}`) ?? ""],
    );
    if (content) element.replaceChildren(...withCode(content));
    if (name) element.ariaLabel = name;
    if (title) element.setAttribute("title", title);
  }
}

/** @param {string} content Its words between backticks are code. */
function withCode(content) {
  return content.split("`").map((part, index) => (index % 2 === 1 ? make("code", "", [part]) : part));
}
