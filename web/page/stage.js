// What stays in view beside the log: the picture, and the description of the place.

/** @import { LogItem, Picture, Update } from "./types.js" */
import { arranged } from "./arrange.js";
import { byId, refill } from "./dom.js";
import { retireLinks } from "./links.js";
import { figure, frameIn, paintedPart, picturesAmong } from "./pictures.js";
import { paragraphElement } from "./text.js";

const stage = byId("stage", HTMLElement);
const holder = byId("stage-picture", HTMLElement);
const surroundings = byId("surroundings", HTMLDetailsElement);
const view = byId("view", HTMLElement);
let hasView = false;
const show = frameIn(holder, () => {
  // It stays wide from the first picture on, so that the text does not jump from place to place.
  if (holder.firstChild && !isIllustrated()) {
    stage.classList.add("illustrated");
    fit();
  }
  stage.hidden = !hasView && !holder.firstChild;
});

// As in `page.css`: a wide window, or a phone on its side.
const wide = matchMedia("(min-width: 60rem), (min-width: 34rem) and (max-height: 30rem)");
const tall = matchMedia("(min-height: 36rem)");
const isIllustrated = () => stage.classList.contains("illustrated");
// Above the log, a narrow window has room for the description or a picture, but not for both.
const fit = () => (surroundings.open = wide.matches || (tall.matches && !isIllustrated()));
for (const size of [wide, tall]) size.addEventListener("change", fit);
fit();

/**
 * Whether a picture belongs here and not among the text.
 * @param {Picture} picture
 * @param {Update} update
 */
export const isStaged = (picture, update) => update.view !== null || picture.screen === "upper";

/**
 * @param {Update} update
 * @param {LogItem[] | null} partial What has been shown of a turn that is waiting at a pause.
 */
export function showStage(update, partial) {
  // The description would give away what comes after the pause, or tell of a game not resumed.
  const described = partial || update.offers_resume ? [] : (update.view ?? []);
  const paragraphs = arranged(described).filter((entry) => entry.type === "paragraph");
  refill(view, paragraphs.map((paragraph) => paragraphElement(paragraph)), stage);
  retireLinks(view);
  hasView = update.view !== null;
  surroundings.hidden = !hasView;
  surroundings.classList.toggle("blank", paragraphs.length === 0);

  if (update.view === null) return void show(paintedPart(update.upper));
  const picture = partial ? picturesAmong(partial).at(-1) : update.picture;
  if (picture || !partial) void show(picture ? figure(picture) : null);
}
