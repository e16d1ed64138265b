// Starts `koine serve` on a story in a folder of its own, and opens its page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});
after(() => browser.close());

/** The first of the files is the story. Everything is cleared away when the test ends. */
export async function serve(test, files, contextOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), "koine-"));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  Object.entries(files).forEach(([name, content]) => write(name, content));
  let server;
  const start = async (port) => {
    const args = ["serve", Object.keys(files)[0], "--port", port, "--seed", "1", "--saves", "saves"];
    server = spawn(process.env.KOINE, args, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    return new URL(/http:\S+/.exec(line)[0]);
  };
  const stop = async () => server.kill() && (await once(server, "exit"));
  const url = await start("0");

  const context = await browser.newContext(contextOptions);
  context.setDefaultTimeout(20_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => new URL(request.url()).origin === url.origin || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    await stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  const open = async () => {
    const page = await context.newPage();
    await page.goto(url.href);
    await page.locator("#log .turn").first().waitFor({ state: "attached" });
    return page;
  };
  return { page: await open(), open, write, folder, stop, restart: () => start(url.port) };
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
