// How requests reach the game in a published page: it runs right here, as WebAssembly.
// This module takes the place of `../page/transport.js`, and has the same exports.

/** @import * as Served from "../page/transport.js" */
import { say } from "../page/locale.js";
import { keep } from "./keeping.js";
import { openPlayer, redeem, storyName } from "./unpacking.js";

/** A file of this size is already too large to be a save. */
const MOST_BYTES = 65 << 20;

/** @type {typeof Served.mayChange} */
export const mayChange = false;

/** @type {typeof Served.scope} */
export const scope = `.${storyName}.${location.pathname}`;

const player = openPlayer();
const withStorage = keep(player);
/** Why the module has stopped in the middle of a turn, after which it must store nothing more. */
let fault = "";

/** @type {typeof Served.request} */
export async function request(target, body) {
  const bytes = typeof body === "object" ? new Uint8Array(await body.slice(0, MOST_BYTES).arrayBuffer()) : encoded(body);
  const ask = () => answer(body === undefined ? "GET" : "POST", target, bytes);
  const isAsset = !target.startsWith("/games");
  try {
    if (!fault) {
      const { content, ...head } = isAsset ? ask() : await withStorage(ask);
      const whole = isAsset && head.status === 200 ? await redeem(content).catch(() => null) : content;
      return new Response(head.status === 204 ? null : whole, head);
    }
  } catch (error) {
    fault = String(error);
  }
  return new Response(say("page-cannot-run", { cause: fault }), { status: 500 });
}

const encoded = (text = "") => new TextEncoder().encode(text);

/**
 * @param {string} method
 * @param {string} target
 * @param {Uint8Array} body
 */
function answer(method, target, body) {
  const reply = player.answer(method, target, body, BigInt(Date.now()));
  const { status, headers: fields } = reply;
  const content = /** @type {Uint8Array<ArrayBuffer>} */ (reply.body);
  reply.free();
  const headers = new Headers();
  while (fields.length > 0) headers.set(fields.shift() ?? "", fields.shift() ?? "");
  return { status, headers, content };
}
