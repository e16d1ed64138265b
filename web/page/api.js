// This tab's game on the server. Requests go one at a time, so answers come in order.

/** @import { Action, Room, ShelvedGame, Update } from "./types.js" */
import { memory } from "./dom.js";

/** How long a reloaded page waits for its former self to let go of the game. */
const HANDOVER_MS = 500;

/** The server answered, but not with a game. */
export class Refusal extends Error {}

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
    return game ? accept(await fetch(`/games/${game}?${query(room)}&revision=${revision ?? ""}`), room) : begin(room);
  });

/**
 * @param {Action} action
 * @param {Room} room
 */
export const act = (action, room) =>
  inTurn(async () => {
    const body = JSON.stringify(action);
    return accept(await fetch(`/games/${game}?${query(room)}`, { method: "POST", body }), room);
  });

/** @param {Room} room */
const query = ({ columns, rows }) => `columns=${columns}&rows=${rows}`;

/** @param {string} path */
async function get(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

/**
 * As they are now: another tab may have saved since this one last heard.
 * @returns {Promise<Update["saves"]>}
 */
export const saves = () => get(`/games/${game}/saves`);

/** @returns {Promise<ShelvedGame[]>} */
export const shelf = () => get(`/games/${game}/shelf`);

export const transcriptAddress = () => `/games/${game}/transcript`;

/**
 * @param {string} name
 * @param {number} edition Another number fetches it anew.
 */
export const pictureAddress = (name, edition) => `/picture?${new URLSearchParams({ name, edition: String(edition) })}`;

/** @param {string} name */
export const fetchTune = (name) =>
  fetch(`/music?${new URLSearchParams({ name })}`)
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);

/**
 * @template T
 * @param {() => Promise<T>} request
 */
function inTurn(request) {
  const answer = queue.then(request);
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
  const update = await read(await fetch(`/games?${query(room)}`, { method: "POST" }));
  game = update.game;
  tab.set("game", game);
  await claim(game);
  return update;
}

/** A duplicated tab inherits the original's storage, but must not play the original's game. */
async function formerGame() {
  const id = tab.get("game");
  return id && (await claim(id)) ? id : "";
}

/**
 * Holds the game for as long as this page lives, unless another page does.
 * @param {string} id
 * @returns {Promise<boolean>}
 */
const claim = (id) =>
  new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(true));
    navigator.locks
      .request(id, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold)
      .catch((error) => resolve(error.name === "SecurityError"));
  });
