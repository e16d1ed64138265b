// A published page, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderOf, project, walkthrough } from "./koine.js";
import { framed, host, isOwn, publish } from "./publishing.js";
import { BOOK, WELL, png } from "./stories.js";
import { newContext, openIn, phone, press, sees, started, textOf, type, violations } from "./support.js";

const YARD = { "well.adv": WELL, "yard.png": png(40, 30, [200, 0, 0]) };

async function open(t, files, options) {
  const published = publish(files);
  const context = await newContext(t, isOwn, options);
  return { ...published, context, page: await openIn(context, published.address) };
}

async function dig(page, holes) {
  await type(page, "dig");
  await sees(page, `Holes so far: ${holes}.`);
}

async function resume(context, address) {
  const page = await openIn(context, address);
  await press(page, "Resume");
  return page;
}

async function upload(page, name, content) {
  await press(page, "Load");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load from a file…")]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

test("it plays from a file with its pictures, and passes axe", async (t) => {
  const { page } = await open(t, YARD);
  await dig(page, 1);
  await page.locator("#stage canvas").waitFor();
  assert.equal(await page.title(), "The <i>Well</i>");
  assert.ok(await page.locator("#unkept").isHidden());
  assert.deepEqual(await violations(page), []);
});

test("a book has its music", async (t) => {
  const { page } = await open(t, { "b.prg": BOOK, "7.ogg": "OggS and the rest of a tune" });
  await page.locator("#sound:not([hidden])").waitFor({ state: "attached" });
  assert.match(await page.locator("audio").getAttribute("src"), /^blob:/);
});

test("play begins before the pictures have arrived", async (t) => {
  const { html } = publish(YARD);
  const cut = html.indexOf('id="asset-0">') + 40;
  let finish;
  const slow = (response) => {
    response.write(html.slice(0, cut));
    finish = () => response.end(html.slice(cut));
  };
  const page = await (await newContext(t, isOwn)).newPage();
  await page.goto(`${await host(t, { "/game.html": slow })}/game.html`, { waitUntil: "commit" });
  await started(page);
  await dig(page, 1);
  finish();
  await page.locator("#stage canvas").waitFor();
});

test("a game is won on a phone, with the page closed halfway", async (t) => {
  const { folder, koine } = folderOf();
  koine(["publish", project("corpus/caffe/caffe.adv"), "--seed", "1", "-o", "game.html"]);
  const [context, address] = [await newContext(t, isOwn, phone(390, 844)), `file://${join(folder, "game.html")}`];
  const inputs = walkthrough(readFileSync(project("corpus/caffe/caffe.regtest"), "utf8"));
  const play = async (page, lines) => {
    for (const line of lines) {
      const turns = await page.locator("#log .input").count();
      await page.locator("#line").fill(line);
      await page.locator("#send").tap();
      await page.locator("#log .input").nth(turns).waitFor({ state: "attached" });
    }
  };
  const first = await openIn(context, address);
  await play(first, inputs.splice(0, inputs.length >> 1));
  await first.close();
  const second = await openIn(context, address);
  await press(second, "Riprendi");
  await second.getByRole("button", { name: "Riprendi" }).waitFor({ state: "hidden" });
  await play(second, inputs);
  await sees(second, "La storia è finita", "#choices");
});

test("a reloaded tab goes on, and each tab has its own game on one shelf", async (t) => {
  const { page, context, address } = await open(t, YARD);
  await dig(page, 1);
  await page.reload();
  await started(page);
  await dig(page, 2);
  const other = await openIn(context, address);
  await press(other, "Start afresh");
  await dig(other, 1);
  await type(other, "/save shallow");
  await sees(other, "Saved as");
  await dig(page, 3);
  await press(page, "Load");
  await sees(page, "shallow", "#saves");
  await sees(page, "Yard, 1 move", "#games");
});

test("a new version at a new address has the games of the old one, and another story has not", async (t) => {
  const edited = WELL.replace("A muddy lane.", "A dusty lane.");
  const other = WELL.replace("The <i>Well</i>", "The Pit");
  const pages = [WELL, edited, other].map((source, index) => [`/${index}/index.html`, publish({ "well.adv": source }).html]);
  const [origin, context] = [await host(t, Object.fromEntries(pages)), await newContext(t, isOwn)];
  await dig(await openIn(context, `${origin}/0/index.html`), 1);
  await dig(await openIn(context, `${origin}/2/index.html`), 1);
  const page = await openIn(context, `${origin}/1/index.html`);
  await sees(page, "has changed");
  assert.doesNotMatch(await textOf(page), /\/games/);
  await press(page, "Resume");
  await dig(page, 2);
});

test("what the first format has stored is resumed", async (t) => {
  const { page, context, address } = await open(t, YARD);
  const stored = JSON.parse(readFileSync(project("tests/fixtures/browser-1.json"), "utf8"));
  await page.evaluate(async ({ claims, files }) => {
    const database = await new Promise((resolve) => (indexedDB.open("koine").onsuccess = ({ target }) => resolve(target.result)));
    const transaction = database.transaction(["claims", "files"], "readwrite");
    for (const store of ["claims", "files"]) transaction.objectStore(store).clear();
    for (const [key, text] of claims) transaction.objectStore("claims").put(text, key);
    for (const [key, text] of files) transaction.objectStore("files").put(new TextEncoder().encode(text), key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, stored);
  await page.close();
  const later = await resume(context, address);
  await dig(later, 3);
  await type(later, "/load one hole");
  await sees(later, "Holes: 1", "#status");
});

test("saves travel to the terminal and back, and another story's is refused", async (t) => {
  const { page, koine, write, read } = await open(t, YARD);
  await dig(page, 1);
  await press(page, "Save");
  await page.locator("#save-name").fill("a/b");
  await page.keyboard.press("Enter");
  await sees(page, "up to 64 letters", "#save-dialog[open] #save-hint");
  await page.locator("#save-name").fill("Größe 1");
  const save = await downloaded(page, "Save and download");
  assert.equal(save.name, "well.größe 1.save");
  write(save.name, save.content);
  const played = koine(["play", "well.adv", "--saves", "."], `/load ${save.name}\ndig\n/save deep\n`);
  assert.match(played, /Holes so far: 2/);
  assert.doesNotMatch(played, /changed/);

  await upload(page, "well.deep.save", read("well.deep.save"));
  await dig(page, 3);
  koine(["play", project("corpus/moon/moon.adv"), "--saves", "."], "/save\n");
  await upload(page, "moon.save", read("moon.default.save"));
  await sees(page, "it belongs to another story");
  await upload(page, "yard.png", YARD["yard.png"]);
  await sees(page, "Koine did not write it");
  await dig(page, 4);
  await press(page, "Load");
  assert.deepEqual(await violations(page), []);
  assert.deepEqual(await downloaded(page, "Download größe 1"), save);
});

test("in a sandboxed frame the player is told at once that nothing is kept, and can still save", async (t) => {
  const pages = { "/game.html": publish(YARD).html, "/site.html": framed("/game.html", "allow-scripts allow-downloads") };
  const page = await (await newContext(t, isOwn)).newPage();
  await page.goto(`${await host(t, pages)}/site.html`);
  const frame = page.frames()[1];
  await started(frame);
  await sees(frame, "does not let the page keep your games", "#unkept:not([hidden])");
  await frame.locator("#line").fill("dig");
  await frame.locator("#send").click();
  await sees(frame, "Holes so far: 1.");
  await frame.locator("#stage canvas").waitFor();
  await press(frame, "Save");
  const [download] = await Promise.all([page.waitForEvent("download"), press(frame, "Save and download")]);
  assert.equal(download.suggestedFilename(), "well.default.save");
  assert.deepEqual(await violations(frame), []);
});

test("a full storage is told, play goes on, and all is kept once there is room", async (t) => {
  const origin = await host(t, { "/game.html": publish(YARD).html });
  const context = await newContext(t, isOwn);
  const page = await context.newPage();
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await page.goto(`${origin}/game.html`);
  await started(page);
  await sees(page, "storage is full", "#unkept:not([hidden])");
  await dig(page, 1);
  await type(page, "/save tight");
  await sees(page, "Saved as");
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await dig(page, 2);
  assert.ok(await page.locator("#unkept").isHidden());
  await page.close();
  const later = await resume(context, `${origin}/game.html`);
  await dig(later, 3);
  await type(later, "/load tight");
  await sees(later, "Holes: 1", "#status");
});

test("it needs neither locks nor a storage that answers", async (t) => {
  const context = await newContext(t, isOwn);
  await context.addInitScript(() => {
    delete Navigator.prototype.locks;
    IDBFactory.prototype.open = () => ({});
  });
  const page = await openIn(context, publish(YARD).address);
  await sees(page, "does not let the page keep your games", "#unkept:not([hidden])");
  await dig(page, 1);
});

test("a file that is reformatted plays, and one that is cut or changed says so", async (t) => {
  const { html } = publish(YARD);
  const pages = {
    "/tidy.html": html.replace(/(<script type="application[^>]*>.{20})/g, "$1\r\n    "),
    "/cut.html": html.slice(0, 600_000),
    "/changed.html": html.slice(0, 600_000) + html.slice(600_010),
  };
  const [origin, context] = [await host(t, pages), await newContext(t, isOwn)];
  const page = await openIn(context, `${origin}/tidy.html`);
  await page.locator("#stage canvas").waitFor();
  for (const path of ["/cut.html", "/changed.html"]) {
    await page.goto(origin + path);
    await sees(page, "damaged or cut short", "body");
  }
});

test("after the storage is cleared, an idle tab puts back only what is missing", async (t) => {
  const origin = await host(t, { "/game.html": publish(YARD).html });
  const [context, address] = [await newContext(t, isOwn), `${origin}/game.html`];
  const save = async (page, name) => {
    const count = await page.locator("#log .notice").count();
    await type(page, `/save ${name}`);
    await page.locator("#log .notice").nth(count).waitFor({ state: "attached" });
  };
  const busy = await openIn(context, address);
  await dig(busy, 1);
  await save(busy, "x");
  const idle = await resume(context, address);
  await dig(idle, 2);
  await save(idle, "y");
  await dig(busy, 2);
  await dig(busy, 3);
  await (await context.newCDPSession(busy)).send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await save(busy, "x");
  await busy.close();
  await type(idle, "/load x");
  await sees(idle, "Holes: 3", "#status");
  await idle.close();
  const later = await openIn(context, address);
  await type(later, "/load y");
  await sees(later, "Holes: 2", "#status");
});

test("a browser without WebAssembly is named as the cause", async (t) => {
  const context = await newContext(t, isOwn);
  await context.addInitScript(() => delete window.WebAssembly);
  const page = await context.newPage();
  await page.goto(publish(YARD).address);
  await sees(page, /cannot run the game.*WebAssembly/, "body");
});
