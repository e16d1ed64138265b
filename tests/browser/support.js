// Opens a story's page in Chromium, and plays it.

import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { folderOf, startServer } from "./koine.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

/** A profile whose pages may ask only for what `mayFetch` allows. Its errors fail the test. */
export async function newContext(test, mayFetch, options = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => mayFetch(new URL(request.url())) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** Waits until a page or a frame shows a turn. */
export const started = (page) => page.locator("#log .turn").first().waitFor({ state: "attached" });

export async function openIn(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  await started(page);
  return page;
}

/** The first of the files is the story. The server stops when the test ends. */
export async function serve(test, files, contextOptions = {}) {
  const [{ folder, write }, [story]] = [folderOf(files), Object.keys(files)];
  let server = await startServer(folder, story);
  const { url } = server;
  const stop = () => server.stop();
  // A hook that fails keeps the later ones from running.
  test.after(stop);
  const context = await newContext(test, ({ origin }) => origin === url.origin, contextOptions);
  const open = () => openIn(context, url.href);
  const restart = async () => (server = await startServer(folder, story, url.port));
  return { page: await open(), open, write, folder, stop, restart };
}

export async function type(page, line) {
  await page.locator("#line").fill(line);
  await page.keyboard.press("Enter");
}

/** Waits until the element has the text. */
export const sees = (page, text, selector = "#log") =>
  page.locator(selector).filter({ hasText: text }).waitFor({ state: "attached" });

export const textOf = (page, selector = "#log") => page.locator(selector).textContent();

/** Clicks a button. If it is a tool and the window is small, the menu is opened first. */
export async function press(page, name) {
  const menu = page.locator("body:not(:has(dialog[open])) #menu[aria-expanded=false]");
  const tool = page.locator("#tools").getByRole("button", { name, exact: true, includeHidden: true });
  if ((await menu.isVisible()) && (await tool.count())) await menu.click();
  await page.getByRole("button", { name, exact: true }).click();
}

export const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

/** What axe finds wrong with a page or a frame as it is now, one line for each element. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await window.axe.run({ preload: false })).violations);
  return found.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}

export const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
