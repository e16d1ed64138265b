// The story that a published page carries in its own file. `../src/publication` writes it.

import { Player } from "../built/player.js";
import { byId } from "../page/dom.js";

/** In the bundle, a picture or a tune is eight bytes that tell its kind, and four for its number. */
const TICKET = { length: 12, number: 8 };
const POLL_MS = 30;

const bundle = byId("bundle", HTMLScriptElement);

/** That of the story's file. */
export const storyName = bundle.dataset.name ?? "";

export function openPlayer() {
  const [entropy = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  const { seed } = bundle.dataset;
  return new Player(bytesOf(bundle), storyName, entropy, seed === undefined ? null : BigInt(seed));
}

/**
 * The content of a picture or a tune, once the browser has read so far.
 * @param {Uint8Array<ArrayBuffer>} packed What the bundle has for it.
 */
export async function redeem(packed) {
  if (packed.length !== TICKET.length) return packed;
  const number = new DataView(packed.buffer).getUint32(TICKET.number);
  // It is whole once the next has begun.
  while (document.readyState === "loading" && !document.getElementById(`asset-${number + 1}`)) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return bytesOf(byId(`asset-${number}`, HTMLScriptElement));
}

/** @param {HTMLScriptElement} element It holds Base64. */
function bytesOf(element) {
  const binary = atob(element.text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
