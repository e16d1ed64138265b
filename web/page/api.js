// This tab's game. Requests go one at a time, so answers come in order.

/** @import { Action, Room, ShelvedGame, Update } from "./types.js" */
import { memory } from "./dom.js";
import { request, scope } from "./transport.js";

/** How long a reloaded page waits for its former self to let go of the game. */
const HANDOVER_MS = 500;

/** There was an answer, but not what was asked for. */
export class Refusal extends Error {
  /** @param {string} reason */
  constructor(reason, isGameGone = false) {
    super(reason);
    this.isGameGone = isGameGone;
  }
}

const tab = memory("sessionStorage");
let game = "";
/** @type {number | null} */
let revision = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * The game, if the tab has yet to see it as it is.
 * @param {Room} room
 * @returns {Promise<Update | null>}
 */
export const look = (room) =>
  inTurn(async () => {
    game ||= await formerGame();
    return game ? accept(await request(`/games/${game}?${query(room)}&revision=${revision ?? ""}`), room) : begin(room);
  });

/**
 * @param {Action} action
 * @param {Room} room
 */
export const act = (action, room) =>
  inTurn(async () => {
    const answer =
      "file" in action
        ? request(`/games/${game}/load?${query(room)}&${named(action.file.name)}`, action.file)
        : request(`/games/${game}?${query(room)}`, JSON.stringify(action));
    return accept(await answer, room);
  });

/** @param {Room} room */
const query = ({ columns, rows }) => `columns=${columns}&rows=${rows}`;

/** @param {string} name */
const named = (name) => new URLSearchParams({ name });

/** @param {string} part Of this tab's game. */
const get = async (part) => {
  // It comes after what has been sent, but its failure leaves no doubt about the game.
  await queue;
  const response = await request(`/games/${game}/${part}`);
  if (!response.ok) throw new Refusal(await response.text(), response.status === 404);
  return response;
};

/**
 * As they are now: another tab may have saved since this one last heard.
 * @param {string} [name] That of a save to come, which is refused if no save can have it.
 * @returns {Promise<Update["saves"]>}
 */
export const saves = async (name = "") => (await get(`saves?${named(name)}`)).json();

/** @returns {Promise<ShelvedGame[]>} */
export const shelf = async () => (await get("shelf")).json();

export const transcript = async () => (await get("transcript")).blob();

/**
 * @param {string} name What `/load` takes.
 */
export async function saveFile(name) {
  const response = await get(`save?${named(name)}`);
  const fileName = response.headers.get("Content-Disposition")?.split("''")[1] ?? "";
  return new File([await response.blob()], decodeURIComponent(fileName), { type: "application/octet-stream" });
}

/**
 * @param {"picture" | "music"} kind
 * @param {string} name
 */
export const asset = (kind, name) =>
  request(`/${kind}?${named(name)}`)
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);

/**
 * @template T
 * @param {() => Promise<T>} ask
 */
function inTurn(ask) {
  const answer = queue.then(ask);
  // After a lost answer nobody knows what the server has, so the next look asks for everything.
  queue = answer.catch(() => (revision = null));
  return answer;
}

/**
 * @param {Response} response
 * @param {Room} room
 * @returns {Promise<Update | null>}
 */
async function accept(response, room) {
  if (response.status === 204) return null;
  // The game is no longer on the shelf.
  return response.status === 404 ? begin(room) : read(response);
}

/** @param {Response} response */
async function read(response) {
  if (!response.ok) throw new Refusal(await response.text());
  /** @type {Update} */
  const update = await response.json();
  revision = update.revision;
  return update;
}

/** @param {Room} room */
async function begin(room) {
  const update = await read(await request(`/games?${query(room)}`, ""));
  game = update.game;
  tab.set(`game${scope}`, game);
  void claim(game);
  return update;
}

/** A duplicated tab inherits the original's storage, but must not play the original's game. */
async function formerGame() {
  const id = tab.get(`game${scope}`);
  return id && (await claim(id)) ? id : "";
}

/**
 * Holds the game for as long as this page lives, unless another page does.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
const claim = (id) =>
  new Promise((resolve) => {
    // Plain HTTP has no locks. A reloaded page is then offered its game, as a new tab is.
    if (!navigator.locks) return resolve(false);
    const hold = () => new Promise(() => resolve(true));
    navigator.locks
      .request(id, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold)
      .catch((error) => resolve(error.name === "SecurityError"));
  });
