// Publishes a story, and hosts pages as a static server does.

import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folderOf } from "./koine.js";

/** The first of the files is the story. */
export function publish(files, ...options) {
  const made = folderOf(files);
  made.koine(["publish", Object.keys(files)[0], "-o", "game.html", ...options]);
  return { ...made, html: made.read("game.html"), address: pathToFileURL(join(made.folder, "game.html")).href };
}

/** Serves each page under its path, and gives the origin. A page may also be a function that writes the response. */
export async function host(test, pages) {
  const server = createServer((request, response) => {
    const page = pages[request.url];
    response.writeHead(page ? 200 : 404, { "Content-Type": "text/html" });
    if (typeof page === "function") page(response);
    else response.end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const framed = (path, sandbox) =>
  `<!doctype html><link rel="icon" href="data:,"><iframe src="${path}" sandbox="${sandbox}" width="700" height="600"></iframe>`;

/** A page fetches nothing but itself. */
export const isOwn = ({ protocol, pathname }) => protocol === "blob:" || protocol === "data:" || pathname.endsWith(".html");
