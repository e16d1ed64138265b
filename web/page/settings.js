// The player's preferences, and the colours that follow from them and from the story's.

/** @import { Story } from "./types.js" */
import { isDark, legible, mix, panelOn } from "./colours.js";
import { byId, memory } from "./dom.js";
import { setPaper } from "./runs.js";

const DEFAULTS = { theme: "story", face: "serif", size: "100", console: "off", music: "on" };
const LIGHT = { paper: "#faf6ee", ink: "#27221c", accent: "#8f3b1b", alarm: "#a8231c" };
const DARK = { paper: "#191816", ink: "#e4ddd0", accent: "#efb366", alarm: "#ff9d92" };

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
 * Takes on the story's title, author, language and colours.
 * @param {Story} next
 */
export function dress(next) {
  story = next;
  document.title = byId("title", HTMLElement).textContent = story.title;
  byId("author", HTMLElement).textContent = story.author;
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
  let isNight = theme === "dark" || (theme !== "light" && systemIsDark.matches);
  if (background) isNight = isDark(background);
  else if (foreground) isNight = !isDark(foreground);
  root.dataset.scheme = isNight ? "dark" : "light";
  root.dataset.face = setting("face");
  root.style.setProperty("--size", String(Number(setting("size")) / 100 || 1));

  const usual = isNight ? DARK : LIGHT;
  const paper = background ?? usual.paper;
  const ink = legible((foreground !== background && foreground) || usual.ink, paper);
  const inks = { ink, faint: mix(ink, paper, 0.3), accent: link ?? usual.accent, alarm: usual.alarm };
  for (const [name, colour] of Object.entries(inks)) root.style.setProperty(`--${name}`, legible(colour, paper));
  root.style.setProperty("--paper", paper);
  root.style.setProperty("--panel", panelOn(paper));
  setPaper(paper);
}
