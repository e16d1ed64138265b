// Loading and drawing pictures. One that is missing or broken leaves no trace.

/** @import { LogItem, Picture } from "./types.js" */
import { asset } from "./api.js";
import { make } from "./dom.js";

const LONGEST_SIDE = 4096;
const MOST_KEPT = 64;
const SCREEN = { width: 256, height: 192 };

/** @type {Map<string, Promise<HTMLImageElement | null>>} */
const kept = new Map();

/** Fetches each picture anew when it is next shown, since the author may have redrawn it. */
export function forgetPictures() {
  kept.clear();
}

/** @param {LogItem[]} entries */
export const picturesAmong = (entries) => entries.filter((entry) => entry.type === "picture");

/** @param {string} file */
function load(file) {
  const found = kept.get(file) ?? fetchImage(file);
  kept.delete(file);
  kept.set(file, found);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value ?? "");
  return found;
}

/**
 * @param {string} name
 * @returns {Promise<HTMLImageElement | null>}
 */
async function fetchImage(name) {
  const file = await asset("picture", name);
  if (!file) return null;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  return image.naturalWidth > 0 && Math.max(image.width, image.height) <= LONGEST_SIDE ? image : null;
}

/**
 * Whether a picture is one of these, under whichever name. A pack has a name of its own for the cover.
 * @param {string} file
 * @param {string[]} others
 */
export async function isAmong(file, others) {
  const [own, ...rest] = await Promise.all([file, ...new Set(others)].map((name) => asset("picture", name)));
  const alike = rest.filter((other) => other?.size === own?.size);
  const [bytes, ...theirs] = await Promise.all([own, ...alike].map(async (it) => new Uint8Array((await it?.arrayBuffer()) ?? [])));
  return theirs.some((other) => other.every((byte, at) => byte === bytes?.[at]));
}

/**
 * A picture by itself, or the part of it that is meant.
 * @param {Picture} picture
 */
export async function figure({ file, rectangle }) {
  const image = await load(file);
  if (!image) return null;
  const { left, top, width, height } = rectangle ?? whole(image);
  const canvas = blank(Math.min(width, image.width), Math.min(height, image.height));
  canvas.getContext("2d")?.drawImage(image, -left, -top);
  canvas.dataset.file = file;
  return canvas;
}

/**
 * One of the console's screens with these pictures at their coordinates, if any of them is there.
 * @param {Picture[]} pictures
 */
export async function screenful(pictures) {
  const images = await Promise.all(pictures.map(({ file }) => load(file)));
  if (!images.some(Boolean)) return null;
  const canvas = blank(SCREEN.width, SCREEN.height);
  images.forEach((image, index) => {
    if (!image) return;
    const { left, top, width, height, x, y } = pictures[index]?.rectangle ?? whole(image);
    canvas.getContext("2d")?.drawImage(image, left, top, width, height, x, y, width, height);
  });
  return canvas;
}

/**
 * The part of such a screen that the pictures cover.
 * @param {Picture[]} pictures
 */
export async function paintedPart(pictures) {
  const screen = await screenful(pictures);
  if (!screen) return null;
  const areas = pictures.map(({ rectangle }) => rectangle ?? whole(screen));
  const left = Math.max(0, Math.min(...areas.map(({ x }) => x)));
  const top = Math.max(0, Math.min(...areas.map(({ y }) => y)));
  const right = Math.min(screen.width, Math.max(...areas.map(({ x, width }) => x + width)));
  const bottom = Math.min(screen.height, Math.max(...areas.map(({ y, height }) => y + height)));
  if (right <= left || bottom <= top) return null;
  const canvas = blank(right - left, bottom - top);
  canvas.className = "pixels";
  canvas.getContext("2d")?.drawImage(screen, -left, -top);
  return canvas;
}

/**
 * Makes a function that puts a picture in the holder, unless a later call has overtaken it.
 * @param {HTMLElement} holder
 * @param {() => void} [changed]
 */
export function frameIn(holder, changed) {
  /** @type {unknown} */
  let latest;
  return async (/** @type {Promise<HTMLCanvasElement | null> | null} */ coming) => {
    latest = coming;
    const canvas = await coming;
    if (latest !== coming) return;
    holder.querySelector(":scope > canvas")?.remove();
    if (canvas) holder.prepend(canvas);
    changed?.();
  };
}

/** @param {{ width: number, height: number }} image */
const whole = ({ width, height }) => ({ left: 0, top: 0, width, height, x: 0, y: 0 });

/** @param {number} width @param {number} height */
function blank(width, height) {
  const canvas = Object.assign(make("canvas", ""), { width, height });
  canvas.style.setProperty("--width", String(width));
  canvas.ariaHidden = "true";
  return canvas;
}
