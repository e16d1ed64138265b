// A published page, in Firefox. Playwright drives only a Firefox of its own making, so these use Puppeteer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import puppeteer from "puppeteer-core";
import { project } from "./koine.js";
import { framed, host, publish } from "./publishing.js";
import { BOOK, WELL, png } from "./stories.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
after(() => browser.close());

async function open(address) {
  const page = await browser.newPage();
  await page.setViewport({ width: 390, height: 844 });
  await page.goto(address);
  return page;
}

/** Asks from outside, since the page's policy lets Puppeteer compile no function in it. */
async function sees(page, text, selector = "#log") {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await new Promise((resolve) => setTimeout(resolve, 50))) {
    if ((await page.evaluate((it) => document.querySelector(it)?.textContent, selector))?.includes(text)) return;
  }
  assert.fail(`${selector} never showed "${text}"`);
}

const type = (page, line) => page.evaluate(() => document.getElementById("line").focus()).then(() => page.keyboard.type(`${line}\n`));

async function violations(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => (await window.axe.run({ preload: false })).violations.map(({ id }) => id));
}

test("it plays from a file, and resumes after the page is closed", async () => {
  const { address } = publish({ "well.adv": WELL, "yard.png": png(40, 30, [200, 0, 0]) });
  const first = await open(address);
  await sees(first, "A yard");
  await type(first, "dig");
  await sees(first, "Holes so far: 1.");
  await sees(first, "", "#stage canvas");
  assert.deepEqual(await violations(first), []);
  await first.close();
  const second = await open(address);
  await sees(second, "Resume it");
  await type(second, "dig");
  await sees(second, "Holes so far: 2.");
});

test("a book and Z-code play from a static host", async (t) => {
  const bees = readFileSync(project("corpus/bees/bees.inf"));
  const origin = await host(t, { "/book.html": publish({ "b.prg": BOOK }).html, "/bees.html": publish({ "bees.inf": bees }).html });
  const book = await open(`${origin}/book.html`);
  await sees(book, "A fork.");
  await type(book, "1");
  await sees(book, "Upright:");
  assert.deepEqual(await violations(book), []);
  const story = await open(`${origin}/bees.html`);
  await sees(story, "Press any key");
  await type(story, "");
  await sees(story, "Pound Lane", "#window");
});

test("it plays in a sandboxed frame, and says that nothing is kept", async (t) => {
  const pages = { "/game.html": publish({ "well.adv": WELL }).html, "/site.html": framed("/game.html", "allow-scripts") };
  const page = await open(`${await host(t, pages)}/site.html`);
  const frame = page.frames()[1];
  await sees(frame, "does not let the page keep your games", "#unkept");
  await sees(frame, "A yard");
  await frame.evaluate(() => {
    document.getElementById("line").value = "dig";
    document.getElementById("send").click();
  });
  await sees(frame, "Holes so far: 1.");
});
