// What the console has to do for the log that it hides.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALMANAC, ALMANAC_FILES } from "./stories.js";
import { focused, press, sees, serve, type } from "./support.js";

async function onConsole(t, options) {
  const served = await serve(t, ALMANAC_FILES, options);
  await press(served.page, "Console");
  return served;
}

const offset = (page, selector) => page.locator(selector).evaluate((it) => it.scrollTop);

test("Page Down and Page Up scroll a long page, wherever the focus is", async (t) => {
  const { page } = await onConsole(t);
  await type(page, "5");
  await sees(page, "Return", "#lower");
  for (const selector of ["#line", "#console", "#choices button"]) {
    await page.locator(selector).first().press("PageDown");
    assert.ok((await offset(page, "#lower")) > 200);
    await page.keyboard.press("PageUp");
    assert.equal(await offset(page, "#lower"), 0);
  }
});

test("/help scrolls, and is closed by its button or by Escape", async (t) => {
  const { page } = await onConsole(t, { viewport: { width: 320, height: 400 } });
  for (const close of [() => page.keyboard.press("Escape"), () => page.locator("#asides-close").press("Enter")]) {
    await type(page, "/help");
    await sees(page, "/quit", "#asides");
    await page.keyboard.press("PageDown");
    assert.ok((await offset(page, "#asides-text")) > 0);
    await close();
    assert.deepEqual([await page.locator("#asides").isVisible(), await focused(page)], [false, "line"]);
  }
});

test("an ending that prints nothing leaves the last page, after a reload too", async (t) => {
  const { page } = await onConsole(t);
  for (const line of ["Last", "The end"]) await type(page, line);
  for (const interrupt of [() => {}, () => page.reload()]) {
    await interrupt();
    await sees(page, "The story is over.", "#choices");
    assert.equal(await page.locator("#lower").textContent(), "Snow falls.The end");
    assert.equal(await page.locator("#lower a[href]").count(), 0);
  }
});

test("each link has a button with its number", async (t) => {
  const { page } = await onConsole(t);
  const button = page.locator("#choices").getByRole("button", { name: "Table", exact: true });
  assert.match(await button.evaluate((it) => getComputedStyle(it, "::before").content), /^"4"/);
  await button.click();
  await sees(page, "(13)", "#lower");
});

test("the page's own notices are shown", async (t) => {
  const { page, write } = await onConsole(t);
  write("almanac.prg", ALMANAC.replace("Some prose", "Other prose"));
  await sees(page, "this game has followed it", "#asides:visible");
});
