// Colours that can be read on their background, by the measure of WCAG. All are `#rrggbb`.

/** A little over the 4.5 that text needs, since browsers round. */
const ENOUGH = 4.6;

/** @param {string} colour */
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} colour */
function luminance(colour) {
  const [red = 0, green = 0, blue = 0] = channels(colour).map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {string} one @param {string} other */
function contrast(one, other) {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** @param {string} colour */
export const isDark = (colour) => contrast(colour, "#ffffff") > contrast(colour, "#000000");

/** @param {string} from @param {string} to @param {number} share */
export function mix(from, to, share) {
  const goal = channels(to);
  const mixed = channels(from).map((value, at) => Math.round(value + share * ((goal[at] ?? 0) - value)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {string} paper */
const opposite = (paper) => (isDark(paper) ? "#ffffff" : "#000000");

/**
 * A shade of the paper for panels and buttons. A middle tone has no contrast to spare for one.
 * @param {string} paper
 */
export function panelOn(paper) {
  const panel = mix(paper, opposite(paper), 0.05);
  return contrast(panel, opposite(paper)) >= ENOUGH ? panel : paper;
}

/**
 * The colour, made just light or dark enough for the paper and its panels.
 * @param {string} colour
 * @param {string} paper
 */
export function legible(colour, paper) {
  const panel = panelOn(paper);
  for (let share = 0; share < 1; share += 0.04) {
    const tried = mix(colour, opposite(paper), share);
    if (Math.min(contrast(tried, paper), contrast(tried, panel)) >= ENOUGH) return tried;
  }
  return opposite(paper);
}
