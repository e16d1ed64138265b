// Times the first prompt of each story that is named, published and served, in turns. Needs KOINE and CHROMIUM.

import { resolve } from "node:path";
import { chromium } from "playwright-core";
import { folderOf, startServer } from "./koine.js";

const RUNS = 9;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });

/** From the start of navigation, in a new profile. */
async function milliseconds(address) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.shown = new Promise((resolve) => {
      const check = () => document.querySelector("#log .turn") && resolve(performance.now());
      new MutationObserver(check).observe(document, { subtree: true, childList: true });
    });
  });
  // The browser is still busy with the new window.
  await page.waitForTimeout(600);
  await page.goto(address, { waitUntil: "commit" });
  const time = await page.evaluate(() => window.shown);
  await page.close();
  return time;
}

for (const story of process.argv.slice(2)) {
  const { folder, koine } = folderOf();
  koine(["publish", resolve(story), "-o", "game.html"]);
  const server = await startServer(folder, resolve(story));
  const runs = [];
  while (runs.length < RUNS) runs.push([await milliseconds(`file://${folder}/game.html`), await milliseconds(server.url.href)]);
  await server.stop();
  const median = (part) => runs.map(part).sort((a, b) => a - b)[RUNS >> 1];
  console.log(`${story}: ${median(([own]) => own).toFixed(0)} ms, ${median(([own, served]) => own / served).toFixed(1)} times as long as served`);
}
await browser.close();
