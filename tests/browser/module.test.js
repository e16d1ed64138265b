// The WebAssembly module answers just as `koine serve` does. If the kept one fails here, it is stale: run `web/build`.
// FRESH_PLAYER names a folder with another build, which is tested too.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { folderOf, project, startServer, walkthrough } from "./koine.js";

const builds = [project("web/built"), ...(process.env.FRESH_PLAYER ? [process.env.FRESH_PLAYER] : [])];

const players = await Promise.all(
  builds.map(async (folder) => {
    const glue = readFileSync(join(folder, "player.js")).toString("base64");
    const { Player, initSync } = await import(`data:text/javascript;base64,${glue}#${folder}`);
    initSync({ module: gunzipSync(readFileSync(join(folder, "player.wasm.gz"))) });
    return Player;
  }),
);

/** Functions that each make a request of one new game: the server's first, then those of the modules. */
async function sites(t, story, files = {}) {
  const { folder, koine, read } = folderOf(files);
  koine(["publish", story, "-o", "game.html"]);
  const [, name, bundle] = /id="bundle" data-name="(.*?)">(.*?)</.exec(read("game.html"));
  const { url, stop } = await startServer(folder, story);
  t.after(stop);
  const served = async (method, target, body) => (await fetch(new URL(target, url), { method, body })).text();
  const embedded = players.map((Player) => {
    const player = new Player(Buffer.from(bundle, "base64"), name, 7n, 1n);
    return (method, target, body = "") => Buffer.from(player.answer(method, target, Buffer.from(body), BigInt(Date.now())).body).toString();
  });
  const game = async (ask) => {
    const id = JSON.parse(await ask("POST", "/games")).game;
    return async (path, body) => (await ask(body ? "POST" : "GET", `/games/${id}${path}`, body)).replaceAll(id, "ID");
  };
  return Promise.all([served, ...embedded].map(game));
}

/** The answer, which all must give. */
async function same(all, path, body) {
  const [expected, ...others] = await Promise.all(all.map((ask) => ask(path, body)));
  // A pack has a name of its own for the cover.
  const plain = (text) => text.replace(/"cover":"[^"]*"/, "");
  others.forEach((answer, index) => assert.equal(plain(answer), plain(expected), `${builds[index]} differs at ${path} ${body}`));
  return expected;
}

const play = async (all, input) => JSON.parse(await same(all, "", JSON.stringify({ input })));

const scripts = readdirSync(project("corpus"), { recursive: true }).filter((name) => name.endsWith(".regtest"));

test("the corpus has its walkthroughs", () => assert.ok(scripts.length >= 9));

for (const script of scripts) {
  test(`the module plays and saves ${basename(script, ".regtest")} as the server does`, async (t) => {
    const text = readFileSync(project(`corpus/${script}`), "utf8");
    const all = await sites(t, project(`corpus/${script}/../${/^\*\* game: (.*)/m.exec(text)[1]}`));
    await same(all, "");
    const inputs = walkthrough(text);
    assert.ok(inputs.length > 0);
    for (const [index, input] of inputs.entries()) {
      await play(all, input);
      if (index !== inputs.length >> 1) continue;
      for (const aside of ["/help", "/save half", "/restart", "/undo"]) await play(all, aside);
      const save = await same(all, "/save?name=half");
      assert.match(await same(all, "/load?name=half.save", save), /"scene":\{/);
    }
    await same(all, "/transcript");
  });
}

test("the module has the stack for a story at the limits", async (t) => {
  const nested = `${"Wenn (Pktzahl = 0) dann\n".repeat(60)}Text 'Tief.'\n${"Ende\n".repeat(60)}`;
  const source = `Raum Hof\nName 'Hof'\nBesch 'Ein Hof.'\n\nAktion Anfang\nAusf\n${nested}EndeAusf\n`;
  assert.match(await same(await sites(t, "deep.adv", { "deep.adv": source }), ""), /Tief\./);
});

test("the module has the interface of a fresh one", () => {
  const types = builds.map((folder) => readFileSync(join(folder, "player.d.ts"), "utf8").split("export type InitInput")[0]);
  assert.match(types[0], /class Player/);
  assert.equal(new Set(types).size, 1);
});
