// Diagrams, covers, pictures and links in flowing text.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ALMANAC_FILES, WELL, png } from "./stories.js";
import { boxes, phone, sees, serve, type } from "./support.js";
import { blorb } from "./zcode.js";

/** Where the first character of a text lies in the last turn. */
const placeOf = (page, text) =>
  page.locator(".turn").last().evaluate((turn, text) => {
    const walker = document.createTreeWalker(turn, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(text));
    const [range, at] = [new Range(), walker.currentNode.data.indexOf(text)];
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + 1);
    return range.getBoundingClientRect().toJSON();
  }, text);

async function columnsOf(page, texts, last) {
  const lefts = [];
  for (const text of texts) lefts.push((await placeOf(page, text)).left);
  return lefts.map((left) => Math.round((10 * last * (left - lefts[0])) / (lefts.at(-1) - lefts[0])) / 10);
}

test("every line of a diagram keeps its columns, and the prose around it is left alone", async (t) => {
  for (const options of [{}, phone(360, 640)]) {
    const { page } = await serve(t, ALMANAC_FILES, options);
    await type(page, "next");
    await sees(page, "[8]");
    assert.deepEqual(await columnsOf(page, [..."036852741"], 12), [0, 2, 4, 7, 7, 7, 7, 10, 12]);
    const [a, b] = [await placeOf(page, "Q"), await placeOf(page, "Z")].map(({ left }) => left);
    const cell = (await boxes(page, ".square .cells"))[0].width;
    // On the console ガ takes two cells, and 歩 one.
    assert.equal(Math.round((10 * (b - a)) / cell), 10);
    assert.doesNotMatch((await page.locator(".diagram").allTextContents()).join(), /laid out|slip|verse/);
  }
});

test("a diagram may be printed a message at a time", async (t) => {
  const rows = "#6,N\n#7,W     E\n#8,S\n";
  const story = WELL.replace("[Actions]", `${rows}[Actions]`).replace("message 5", "message 6, message 7, message 8");
  const { page } = await serve(t, { "well.adv": story });
  await type(page, "recite");
  await sees(page, "W");
  await page.locator(".diagram").waitFor();
  assert.deepEqual(await page.locator(".diagram p").allTextContents(), ["N", "W     E", "S"]);
});

test("the descriptions in /help wrap in their own column on a phone", async (t) => {
  const { page } = await serve(t, { "well.adv": WELL }, phone(360, 640));
  await type(page, "/help");
  await sees(page, "/quit");
  const places = await Promise.all(["take back", "write the game", "leave"].map((text) => placeOf(page, text)));
  assert.equal(new Set(places.map(({ left }) => left)).size, 1);
  assert.ok(places[0].height >= 13 && (await placeOf(page, "stops")).right < 360);
});

test("a heading comes before its pictures", async (t) => {
  const { page } = await serve(t, ALMANAC_FILES);
  await type(page, "the cards");
  await page.locator("#log canvas").nth(2).waitFor();
  const parts = await page.locator(".turn:last-child > *").evaluateAll((all) => all.map((it) => it.textContent || it.tagName));
  assert.deepEqual(parts, ["the cards", "Swords", "FIGURE", "FIGURE", "Cups", "FIGURE"]);
});

test("links show their numbers while they can be followed, and lead to no address", async (t) => {
  const { page } = await serve(t, ALMANAC_FILES);
  const numbers = () =>
    page.locator("#log a").evaluateAll((all) => all.map((it) => /\d+/.exec(getComputedStyle(it, "::before").content)?.[0]));
  assert.deepEqual(await numbers(), [..."123456"]);
  await page.getByRole("link", { name: "Last", exact: true }).click({ button: "middle" });
  await page.getByRole("link", { name: "Last", exact: true }).press("Enter");
  await sees(page, "Snow falls.");
  assert.deepEqual(await numbers(), [...Array(6).fill(undefined), "1"]);
  assert.deepEqual(page.context().pages().map((it) => new URL(it.url()).hash), [""]);
});

/** The story, packed with these options. */
function packed(files, ...options) {
  const folder = mkdtempSync(join(tmpdir(), "koine-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  execFileSync(process.env.KOINE, ["pack", Object.keys(files)[0], "-o", "a.koine", ...options], { cwd: folder });
  const pack = readFileSync(join(folder, "a.koine"));
  rmSync(folder, { recursive: true });
  return { "a.koine": pack };
}

const PICTURES = { "yard.png": png(60, 40, [0, 90, 0]), "front.png": png(90, 90, [90, 0, 0]) };

test("the cover stands above the opening, and the author in the bar at the top", async (t) => {
  const story = packed({ "well.adv": WELL, ...PICTURES }, "--cover", "front.png", "--author", "A. <Digger>");
  const { page } = await serve(t, story, phone(360, 640));
  await type(page, "dig");
  await sees(page, "Holes so far");
  for (const interrupt of [() => {}, () => page.reload()]) {
    await interrupt();
    await page.locator('#log > :first-child > :first-child > canvas[width="90"]').waitFor();
    assert.equal(await page.locator("#log figure").count(), 1);
  }
  const [[author], [header]] = [await boxes(page, "#author"), await boxes(page, "header")];
  assert.equal(await page.locator("#author").textContent(), "A. <Digger>");
  assert.ok(header.height <= 45 && author.bottom <= header.bottom && author.width > 50);
});

test("a cover is not shown a second time", async (t) => {
  const { page } = await serve(t, packed({ "well.adv": WELL, ...PICTURES }, "--cover", "yard.png"));
  await page.locator("#stage canvas").waitFor();
  await page.locator("#log figure[hidden]").waitFor({ state: "attached" });

  const code = blorb('[ Main key; print "Begin.^"; @read_char 1 -> key; ];', PICTURES["front.png"]);
  for (const story of [{ "a.zblorb": code }, packed({ "a.zblorb": code, ...PICTURES }, "--cover", "yard.png")]) {
    const { page } = await serve(t, story);
    await page.locator("#log figure:not([hidden]):empty").first().waitFor({ state: "detached" });
    assert.equal(await page.locator("#log canvas").count(), 1);
  }
});
