import assert from "node:assert/strict";
import { test } from "node:test";
import { WELL } from "./stories.js";
import { focused, press, sees, serve, textOf, type } from "./support.js";

async function dug(t) {
  const served = await serve(t, { "well.adv": WELL });
  await type(served.page, "dig");
  await sees(served.page, "Holes so far: 1.");
  return served;
}

test("a reload keeps the tab's game", async (t) => {
  const { page } = await dug(t);
  await page.reload();
  await sees(page, "Holes: 1", "#status");
  await press(page, "Undo");
  await sees(page, "Holes: 0", "#status");
});

test("a new tab is offered the autosave, and leaves the first alone", async (t) => {
  const { page, open } = await dug(t);
  const other = await open();
  await sees(other, "Holes so far: 1.");
  await press(other, "Start afresh");
  await sees(other, "Holes: 0", "#status");
  await type(other, "north");
  await sees(other, "A muddy lane.");
  await type(page, "dig");
  await sees(page, "Holes so far: 2.");
  assert.doesNotMatch(await textOf(page), /muddy/);
});

test("a duplicated tab does not play the original's game", async (t) => {
  const { page } = await dug(t);
  // A window that a page opens inherits its storage, as a duplicate does.
  const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void window.open("/"))]);
  await press(copy, "Resume");
  await sees(copy, "Holes: 1", "#status");
  for (const tab of [copy, page]) {
    await type(tab, "dig");
    await sees(tab, "Holes: 2", "#status");
  }
});

test("the page outlives its server", async (t) => {
  const { page, stop, restart } = await dug(t);
  await stop();
  await page.locator("#offline").waitFor();
  await restart();
  await press(page, "Resume");
  await sees(page, "Holes: 1", "#status");
  assert.equal(await page.locator("#offline").isVisible(), false);
});

test("an edit is replayed, and errors show while the last good version runs", async (t) => {
  const { page, write } = await dug(t);
  write("well.adv", WELL.replace("then quit", "then <frolic>"));
  await sees(page, /well\.adv:\d+:\d+[^]*<frolic>/, "#problems");
  await type(page, "dig");
  await sees(page, "Holes so far: 2.");
  await page.keyboard.type("half a comm");
  write("well.adv", WELL.replace("Holes so far", "Pits"));
  await sees(page, /Pits: 1.*Pits: 2.*The story has changed/);
  assert.equal(await page.locator("#problems").isVisible(), false);
  assert.deepEqual([await focused(page), await page.locator("#line").inputValue()], ["line", "half a comm"]);
});
