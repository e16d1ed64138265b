// Keys, timers and names in Z-code stories.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { focused, press, sees, serve, textOf, type } from "./support.js";
import { BEES, BENCH, PHONE, holdAnswers, ticksDuringPolls } from "./zcode.js";

const lineOf = (page) => page.locator("#line").inputValue();
const asksForKey = (page) => page.getByPlaceholder("Press a key").waitFor();

test("keys that are typed ahead keep their order, and the rest goes onto the line", async (t) => {
  const { page } = await serve(t, BENCH);
  const release = await holdAnswers(page);
  await page.keyboard.type("k\nab\nc");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type(" qhello\nwor");
  release();
  await sees(page, "Line 13: hello.");
  assert.match(await textOf(page), /\(97\)\(98\)\(13\)\(99\)\(130\)\(32\)\(113\)/);
  assert.deepEqual(await page.locator("#log .input").allTextContents(), ["k", "hello"]);
  assert.equal(await lineOf(page), "wor");
});

test("text goes on in its line after a key, but not after a notice", async (t) => {
  const { page } = await serve(t, BENCH);
  await page.keyboard.type("k\nab");
  await sees(page, "(98)");
  await page.keyboard.type("/save\ncd");
  await sees(page, "(100)");
  const lines = () => page.locator("#log p", { hasText: /^\(/ }).allTextContents();
  assert.deepEqual(await lines(), ["(97)(98)", "(99)(100)"]);
  await page.reload();
  await sees(page, "(100)");
  assert.deepEqual(await lines(), ["(97)(98)", "(99)(100)"]);
});

test("commands, dialogs, shortcuts and Tab work at a key prompt", async (t) => {
  const { page } = await serve(t, BENCH);
  await type(page, "k");
  await asksForKey(page);
  await page.keyboard.type("/save here\n");
  await sees(page, 'Saved as "here".');
  await page.keyboard.type("/un");
  for (const key of ["Escape", "Control+a", "Alt+ArrowDown", "Tab"]) await page.keyboard.press(key);
  assert.equal(await focused(page), "send");
  await page.locator("#save").press("Enter");
  await page.keyboard.type("there\n");
  await sees(page, 'Saved as "there".');
  await page.keyboard.type("1/2//");
  for (const key of ["Escape", "Backspace", "F2"]) await page.keyboard.press(key);
  await sees(page, "(134)");
  assert.equal((await textOf(page)).match(/\(\d+\)/g).join(""), "(49)(47)(50)(47)(27)(8)(134)");
});

test("a phone works a menu with buttons, and types keys while composing", async (t) => {
  const { page } = await serve(t, BEES, PHONE);
  const tap = (name) => page.locator("#keys").getByRole("button", { name, exact: true }).tap();
  await tap("Space");
  await sees(page, "Pound Lane", "#window");
  assert.ok(await page.locator("#keys").isHidden());
  await type(page, "help");
  for (const name of ["Down", "Down"]) await tap(name);
  await sees(page, "> If you are stuck", "#window");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "p", selectionStart: 1, selectionEnd: 1 });
  await sees(page, "> The custom", "#window");
  await tap("Enter");
  await sees(page, "counted as family");
  for (const name of ["Space", "Q"]) await tap(name);
  await sees(page, "Pound Lane", "#window");
});

test("silent ticks leave the line, the caret and the log alone", async (t) => {
  const { page } = await serve(t, BENCH);
  await type(page, "t");
  await sees(page, "Line 13: t.");
  await page.keyboard.type("Go Nrth");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  const size = () => page.locator("body *").count();
  const before = await size();
  assert.ok((await ticksDuringPolls(page)) > 0);
  assert.equal(await size(), before);
  await page.keyboard.type("o");
  assert.equal(await lineOf(page), "Go North");
  await page.keyboard.press("Enter");
  await sees(page, "Line 13: go north.");
});

test("what a timer prints is followed only from the end of the log", async (t) => {
  const { page } = await serve(t, BENCH);
  const offset = () => page.locator("#scroller").evaluate((it) => it.scrollTop);
  await type(page, "l");
  await sees(page, "Verse 79.");
  const reading = await offset();
  await ticksDuringPolls(page);
  assert.equal(await offset(), reading);
  // Without a reader's gesture, a tick that has just arrived would bring the unread text back into view.
  await page.locator("#scroller").dispatchEvent("wheel");
  const end = await page.locator("#scroller").evaluate((it) => (it.scrollTo(0, it.scrollHeight), it.scrollTop));
  await ticksDuringPolls(page);
  assert.ok((await offset()) > end);
});

test("the timer rests for a dialog, a command, a hidden tab and an offer", async (t) => {
  const { page, open } = await serve(t, BENCH);
  await type(page, "r");
  await sees(page, /Ticks: [1-9]/, "#window");
  await press(page, "Appearance");
  assert.equal(await ticksDuringPolls(page), 0);
  await press(page, "Done");
  await page.keyboard.type("/");
  assert.equal(await ticksDuringPolls(page), 0);
  await page.keyboard.press("Escape");
  assert.ok((await ticksDuringPolls(page)) > 0);

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const other = await open();
  await sees(other, "Resume", "#choices");
  const ticks = await textOf(page, "#window");
  assert.equal(await ticksDuringPolls(other), 0);
  assert.equal(await textOf(page, "#window"), ticks);
  await press(other, "Resume");
  assert.ok((await ticksDuringPolls(other)) > 0);
});

test("ticks do not pile up behind a slow answer, and one that fails is the last", async (t) => {
  const { page } = await serve(t, BENCH);
  await page.clock.install();
  await type(page, "r");
  await asksForKey(page);
  const release = await holdAnswers(page);
  await page.clock.runFor(5000);
  const inputs = [];
  page.on("request", (request) => request.postData() && inputs.push(request.postDataJSON().input.trim()));
  await page.keyboard.type("q");
  release();
  await sees(page, "(113)");
  assert.ok(inputs.indexOf("/key q") <= 1, `${inputs}`);

  await type(page, "c");
  await page.locator("#log .error").waitFor();
  assert.equal(await ticksDuringPolls(page), 0);
});

test("the story can fill the line, and name keys that end it", async (t) => {
  const { page } = await serve(t, BENCH);
  await type(page, "p");
  await sees(page, "Line 13: p.");
  assert.equal(await lineOf(page), "go");
  await page.keyboard.type(" on");
  await page.keyboard.press("F1");
  await sees(page, "Line 133: go on.");
  assert.equal(await lineOf(page), "");
});

test("the story's SAVE, RESTORE and SCRIPT work, and Escape declines a name", async (t) => {
  const { page } = await serve(t, BEES);
  await page.keyboard.type(" north\nsave\n");
  await sees(page, "Cancel", "#choices");
  await page.keyboard.type("ya");
  await page.keyboard.press("Escape");
  await sees(page, "Save failed.");
  await page.keyboard.type("save\nyard\nwest\n");
  await sees(page, "Orchard", "#window");
  await press(page, "Load");
  await press(page, "yard");
  await sees(page, "Yard", "#window");
  await page.keyboard.type("east\n");
  await sees(page, "Honey House", "#window");
  await page.keyboard.type("restore\nyard\n");
  await sees(page, "Yard", "#window");

  let download;
  for (const lines of ["script\nbees.txt\n", "x pots\nunscript\n"]) {
    [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.type(lines)]);
    assert.equal(download.suggestedFilename(), "bees.txt");
  }
  assert.match(readFileSync(await download.path(), "utf8"), /a\stoad/);
});
