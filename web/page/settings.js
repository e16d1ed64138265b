// The player's preferences, and the colours that follow from them and from the story's.

/** @import { Story } from "./types.js" */
import { byId, memory } from "./dom.js";

const DEFAULTS = { theme: "story", face: "serif", size: "100", console: "off", music: "on" };

const stored = memory("localStorage");
const root = document.documentElement;
/** @type {Partial<typeof DEFAULTS>} */
const chosen = {};
/** @type {Story | null} */
let story = null;

/** @param {keyof typeof DEFAULTS} name */
export const setting = (name) => (chosen[name] ??= stored.get(name) ?? DEFAULTS[name]);

/**
 * @param {keyof typeof DEFAULTS} name
 * @param {string} value
 */
export function setSetting(name, value) {
  chosen[name] = value;
  stored.set(name, value);
  apply();
}

/**
 * Takes on the story's title, language and colours.
 * @param {Story} next
 */
export function dress(next) {
  story = next;
  document.title = byId("title", HTMLElement).textContent = story.title;
  for (const part of document.querySelectorAll(".story")) {
    part.setAttribute("lang", story.language ?? "");
  }
  apply();
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", apply);
for (const name of /** @type {const} */ (["theme", "face", "size"])) {
  const control = name === "size" ? byId(name, HTMLInputElement) : byId(name, HTMLSelectElement);
  control.value = setting(name);
  control.addEventListener("input", () => setSetting(name, control.value));
}
apply();

function apply() {
  const theme = setting("theme");
  const own = theme === "story" ? story : null;
  const { foreground = null, background = null, link_colour: link = null } = own ?? {};
  let isDark = theme === "dark" || (theme !== "light" && systemIsDark.matches);
  if (background) isDark = !isLight(background);
  else if (foreground) isDark = isLight(foreground);
  root.dataset.scheme = isDark ? "dark" : "light";
  root.dataset.face = setting("face");
  root.toggleAttribute("data-own-colours", background !== null);
  root.style.setProperty("--size", String(Number(setting("size")) / 100 || 1));
  root.style.setProperty("--paper", background);
  root.style.setProperty("--ink", foreground === background ? null : foreground);
  root.style.setProperty("--accent", link);
}

/** @param {string} colour As `#rrggbb`. */
function isLight(colour) {
  /** @param {number} at */
  const channel = (at) => parseInt(colour.slice(at, at + 2), 16);
  return 0.299 * channel(1) + 0.587 * channel(3) + 0.114 * channel(5) > 127;
}
