// Story text reaches the page only as text nodes. The page's security policy forbids the other ways.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} [children]
 */
export function make(tag, className, children = []) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) element.append(child);
  return element;
}

/**
 * Replaces the children. If one of them had the focus, the heir gets it.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 * @param {HTMLElement} heir
 */
export function refill(parent, children, heir) {
  const hadFocus = parent.contains(document.activeElement);
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  if (hadFocus) heir.focus({ preventScroll: true });
}

/**
 * Hands the player a file.
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(make("a", ""), { href, download: name }).click();
  // The browser may first ask where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** Whether focusing a text field would be harmless. On a phone it raises a keyboard over the story. */
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches || !navigator.maxTouchPoints;

export const focusPrompt = () => byId(hasKeyboard() ? "line" : "choices", HTMLElement).focus();

/**
 * Whether the key belongs to an input method. Safari ends the composition before the Enter that
 * confirms it, which only the legacy code gives away.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Storage that the browser may refuse, in which case nothing is remembered.
 * @param {"localStorage" | "sessionStorage"} area
 */
export const memory = (area) => ({
  /** @param {string} key */
  get(key) {
    try {
      return window[area].getItem(`koine.${key}`);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string} value */
  set(key, value) {
    try {
      window[area].setItem(`koine.${key}`, value);
    } catch {
      // Play goes on without it.
    }
  },
});
