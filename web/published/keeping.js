// Keeps the player's files in step with IndexedDB, which other tabs and other stories use too.
// `localStorage` has no room for long transcripts. `docs/formats.md` gives the layout.

/** @import { Player } from "../built/player.js" */
import { byId } from "../page/dom.js";
import { say } from "../page/locale.js";

/** So long a turn waits for a storage that does not answer. A busy browser can take seconds to open one. */
const PATIENCE_MS = 8000;

/** @typedef {[home: string, name: string, stamp: number]} Key A new stamp tells other tabs of a change. */

async function open() {
  const opening = indexedDB.open("koine", 1);
  opening.onupgradeneeded = () => ["claims", "files"].forEach((name) => opening.result.createObjectStore(name));
  return result(opening);
}

/** @type {Promise<IDBDatabase> | null} The browser works on this while the story is being opened. */
let early = open();
early.catch(() => {});

/**
 * Makes a function that does some work on the latest files, and stores what that changes.
 * Whatever the browser refuses is told, and tried again the next time.
 * @param {Player} player
 */
export function keep(player) {
  /** @type {{ database: IDBDatabase, home: string, claim: string } | null} */
  let place = null;
  /** @type {Map<string, number>} The stamps of the files that the player has from the browser. */
  const stamps = new Map();
  /** @type {Set<string>} The files that the browser has yet to take. */
  const unkept = new Set();
  let isBusy = false;
  let wasCleared = false;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  async function connect() {
    if (place) return place;
    const opening = early ?? open();
    early = null;
    const database = await opening;
    const claims = await result(database.transaction("claims").objectStore("claims").getAll());
    const claim = player.claim(claims, location.pathname);
    /** @type {string} */
    const home = JSON.parse(claim).home;
    // The site's data has been cleared. What no other tab has stored anew is put back.
    database.onclose = database.onversionchange = () => {
      database.close();
      place = null;
      wasCleared = true;
    };
    return (place = { database, home, claim });
  }

  async function read() {
    const { database, home } = await connect();
    const files = database.transaction("files").objectStore("files");
    const keys = /** @type {Key[]} */ (await result(files.getAllKeys(within(home))));
    const news = keys.filter(([, name, stamp]) => stamps.get(name) !== stamp);
    const contents = await Promise.all(news.map((key) => result(files.get(key))));
    const names = new Set(keys.map(([, name]) => name));
    for (const name of [...stamps.keys()].filter((it) => !names.has(it))) {
      if (wasCleared) unkept.add(name);
      else take(name, null, null);
    }
    wasCleared = false;
    news.forEach(([, name, stamp], index) => take(name, stamp, contents[index]));
  }

  /** @type {(name: string, stamp: number | null, content: Uint8Array | null) => void} */
  function take(name, stamp, content) {
    if (unkept.has(name)) return;
    player.set_file(name, content);
    if (stamp === null) stamps.delete(name);
    else stamps.set(name, stamp);
  }

  /** All changes are kept, or none. */
  async function write() {
    const { database, home, claim } = await connect();
    const [names, stamp] = [[...unkept], Math.random()];
    if (names.length === 0) return;
    unkept.clear();
    try {
      const transaction = database.transaction(["claims", "files"], "readwrite");
      const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      try {
        transaction.objectStore("claims").put(claim, home);
        for (const name of names) replace(transaction.objectStore("files"), [home, name, stamp], player.file(name));
      } catch (error) {
        done.catch(() => {});
        transaction.abort();
        throw error;
      }
      await done;
      for (const name of names) stamps.set(name, stamp);
    } catch (error) {
      for (const name of names) unkept.add(name);
      throw error;
    }
  }

  /**
   * Gives the error, if there is one. While one step hangs, no other begins.
   * @param {() => Promise<void>} step
   * @returns {Promise<unknown>}
   */
  function attempt(step) {
    const stalled = new Error("the storage does not answer");
    if (isBusy) return Promise.resolve(stalled);
    isBusy = true;
    return new Promise((resolve) => {
      setTimeout(resolve, PATIENCE_MS, stalled);
      step()
        .then(() => null, (error) => error ?? stalled)
        .then((error) => {
          isBusy = false;
          resolve(error);
        });
    });
  }

  /**
   * @template T
   * @param {() => T} work
   */
  return (work) => {
    const done = queue.then(async () => {
      const unread = await attempt(read);
      const outcome = work();
      for (const name of player.take_changes()) unkept.add(name);
      tell((await attempt(write)) ?? unread);
      return outcome;
    });
    queue = done.catch(() => {});
    return done;
  };
}

/** @type {(files: IDBObjectStore, key: Key, content: Uint8Array | undefined) => void} */
function replace(files, key, content) {
  files.delete(within(key[0], key[1]));
  if (content) files.put(content, key);
}

/**
 * The keys that begin so. An array sorts after any text or number.
 * @param {string[]} beginning
 */
const within = (...beginning) => IDBKeyRange.bound(beginning, [...beginning, []]);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error Why the games are not kept, if they are not. */
function tell(error) {
  const banner = byId("unkept", HTMLElement);
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const text = error ? say(isFull ? "page-storage-full" : "page-storage-denied") : "";
  if (text !== banner.textContent) Object.assign(banner, { role: "alert", hidden: !error, textContent: text });
}
