// How requests reach the game: over HTTP. A published page has another module in place of this one.

/** @type {boolean} Whether the story may be edited while the page is open. */
export const mayChange = true;

/** @type {string} What tells this page's story from others at the same origin. A server has just one. */
export const scope = "";

/** @type {(target: string, body?: string | Blob) => Promise<Response>} With a body it is a POST. */
export const request = (target, body) => fetch(target, body === undefined ? {} : { method: "POST", body });
