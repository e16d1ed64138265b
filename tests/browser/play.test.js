import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { WELL, png } from "./stories.js";
import { focused, press, sees, serve, textOf, type } from "./support.js";

const FILES = { "well.adv": WELL, "yard.png": png(60, 40, [0, 90, 0]) };

const styleOf = (page, selector, name) =>
  page.locator(selector).evaluate((element, name) => getComputedStyle(element)[name], name);

test("the story's title, language, status, picture and description are shown", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "dig");
  await sees(page, "Holes: 1", "#status");
  assert.equal(await page.title(), "The <i>Well</i>");
  assert.equal(await page.locator("#log").getAttribute("lang"), "en");
  await sees(page, "A yard with a dry well.", "#view");
  await page.locator('#stage canvas[data-file="yard.png"]').waitFor();
});

test("a missing or broken picture leaves no trace", async (t) => {
  for (const lane of [{}, { "lane.png": png(9, 9, [0, 0, 0]).subarray(0, 20) }]) {
    const { page } = await serve(t, { ...FILES, ...lane });
    await page.locator("#stage canvas").waitFor();
    await type(page, "north");
    await page.locator("#stage canvas").waitFor({ state: "detached" });
    await type(page, "dig");
    await sees(page, "Holes so far: 1.");
  }
});

test("a pause waits, and markup in the story or the input stays text", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "ponder <b>hard</b>");
  await sees(page, "Continue", "#choices");
  assert.match(await textOf(page), /ponder <b>hard<\/b>You think\.$/);
  await page.keyboard.press("Enter");
  await sees(page, "<img src=x onerror=alert(1)> &amp; so on");
  assert.equal(await page.locator("img, #log b, h1 i").count(), 0);
  await type(page, "doze");
  await sees(page, /doze.*You think/);
});

test("questions and the end offer buttons", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "choose");
  await press(page, "2");
  await sees(page, "You chose 2.");
  await type(page, "quit");
  await press(page, "No");
  await sees(page, /^$/, "#choices");
  await type(page, "leave");
  await press(page, "Play again");
  await sees(page, /\/restart.*A yard/);
});

test("the buttons undo, save, load and restart", async (t) => {
  const { page } = await serve(t, FILES);
  for (const line of ["dig", "dig"]) await type(page, line);
  await sees(page, "Holes: 2", "#status");
  await press(page, "Undo");
  await sees(page, "Holes: 1", "#status");
  await press(page, "Save");
  await page.keyboard.type("one hole\n");
  await sees(page, 'Saved as "one hole".');
  await press(page, "Restart");
  await sees(page, "Holes: 0", "#status");
  await press(page, "Load");
  await press(page, "one hole");
  await sees(page, "Holes: 1", "#status");
  assert.equal(await focused(page), "line");
});

test("the transcript downloads by button and by command", async (t) => {
  const { page, folder } = await serve(t, FILES);
  await type(page, "dig");
  await sees(page, "Holes so far");
  let download;
  for (const ask of [() => press(page, "Transcript"), () => type(page, "/transcript dug.txt")]) {
    [download] = await Promise.all([page.waitForEvent("download"), ask()]);
    assert.match(readFileSync(await download.path(), "utf8"), /A yard[^]*dig\nHoles so far: 1\./);
  }
  assert.equal(download.suggestedFilename(), "dug.txt");
  assert.equal(existsSync(join(folder, "dug.txt")), false);
});

test("the arrow keys recall earlier input and keep the draft", async (t) => {
  const { page } = await serve(t, FILES);
  for (const line of ["dig", "north", "north"]) await type(page, line);
  await page.keyboard.type("so");
  const lines = [];
  for (const key of ["Up", "Up", "Up", "Down", "Down"]) {
    await page.keyboard.press(`Arrow${key}`);
    lines.push(await page.locator("#line").inputValue());
  }
  assert.deepEqual(lines, ["north", "dig", "dig", "north", "so"]);
});

test("there is one live region, turns are only appended to it, and the focus stays", async (t) => {
  const { page } = await serve(t, FILES);
  await page.evaluate(() => {
    window.changes = [];
    const note = (change) => window.changes.push([change.target.id, change.removedNodes.length]);
    const options = { childList: true, subtree: true, characterData: true };
    new MutationObserver((changes) => changes.forEach(note)).observe(document.getElementById("log"), options);
  });
  await type(page, "dig");
  await sees(page, "Holes so far: 1.");
  await press(page, "Undo");
  await sees(page, "Undone.");
  assert.deepEqual(await page.evaluate(() => window.changes), [["log", 0], ["log", 0]]);
  const live = page.locator("[aria-live], [role=log], [role=status], [role=alert], output");
  assert.deepEqual(await live.evaluateAll((all) => all.map((it) => it.ariaLive)), ["polite"]);
  assert.equal(await focused(page), "line");
});

test("Enter does not submit while an input method is composing", async (t) => {
  const { page } = await serve(t, FILES);
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "ほ", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.press("Enter");
  await browser.send("Input.insertText", { text: "掘る" });
  await page.keyboard.press("Enter");
  await sees(page, "掘る");
  assert.deepEqual(await page.locator("#log .input").allTextContents(), ["掘る"]);
});

test("a long turn is shown from its beginning", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "recite");
  await sees(page, "First line.");
  const [line, scroller] = [page.getByText("First line."), page.locator("#scroller")];
  const offset = (await line.boundingBox()).y - (await scroller.boundingBox()).y;
  assert.ok(offset > 0 && offset < 100, `${offset}`);
});

test("the colours are the story's until the player chooses, and the choice is kept", async (t) => {
  const { page } = await serve(t, FILES, { colorScheme: "dark" });
  assert.equal(await styleOf(page, "body", "backgroundColor"), "rgb(0, 0, 170)");
  await press(page, "Appearance");
  await page.getByLabel("Colours").selectOption("system");
  assert.equal(await styleOf(page, "body", "backgroundColor"), "rgb(25, 24, 22)");
  await page.getByLabel("Colours").selectOption("light");
  await page.reload();
  await sees(page, "A yard");
  assert.equal(await styleOf(page, "body", "backgroundColor"), "rgb(250, 246, 238)");
});

test("everything fits a small phone", async (t) => {
  const viewport = { width: 320, height: 568 };
  const { page } = await serve(t, FILES, { viewport, hasTouch: true, isMobile: true });
  await type(page, "x".repeat(200));
  await sees(page, "xxx");
  for (const element of await page.locator("header :visible, #prompt :visible, #log .input").all()) {
    const { x, y, width } = await element.boundingBox();
    assert.ok(x >= 0 && x + width <= viewport.width && y < viewport.height, await element.textContent());
  }
  assert.ok((await page.locator("#scroller").boundingBox()).height > viewport.height / 3);
});

test("a narrow window keeps the room in view, unless a picture takes its place", async (t) => {
  const narrow = { viewport: { width: 400, height: 800 } };
  const database = readFileSync(new URL("../../corpus/millpond/millpond.dat", import.meta.url));
  const { page } = await serve(t, { "millpond.dat": database }, narrow);
  await type(page, "s");
  await sees(page, "Old willow", "#view");
  assert.ok(await page.locator("#view").isVisible());

  const illustrated = (await serve(t, FILES, narrow)).page;
  await illustrated.locator("#stage canvas").waitFor();
  assert.ok(!(await illustrated.locator("#view").isVisible()));
});

test("a line that is typed at a pause goes on and is played", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "ponder");
  await sees(page, "Continue", "#choices");
  await type(page, "dig");
  await sees(page, /so on.*dig.*Holes so far: 1\./);
  assert.equal(await page.locator("#line").inputValue(), "");
});

test("Enter goes on after a pause when the line does not have the focus", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "ponder");
  await sees(page, "Continue", "#choices");
  await page.locator("h1").click();
  await page.keyboard.press("Enter");
  await sees(page, "so on");
});

test("Escape declines the question for a slot, but not one that must be answered", async (t) => {
  const { page } = await serve(t, FILES);
  await type(page, "save");
  await sees(page, "Cancel", "#choices");
  await page.keyboard.type("3");
  await page.keyboard.press("Escape");
  await sees(page, /^$/, "#choices");
  await page.keyboard.type("quit\n");
  await sees(page, "YesNo", "#choices");
  await page.keyboard.press("Escape");
  await page.keyboard.type("n\ndig\n");
  await sees(page, "Holes so far: 1.");
  assert.equal(await page.locator("#log .error").count(), 0);
});

test("a tool hands the focus back, so that Enter does not use it again", async (t) => {
  const { page } = await serve(t, FILES);
  await page.locator("#restart").press("Enter");
  await sees(page, "/restart");
  assert.equal(await focused(page), "line");
  for (const tool of ["#save", "#load", "#appearance"]) {
    await page.locator(tool).press("Enter");
    await page.locator("dialog[open]").waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await focused(page), "line");
  }
});

test("the prompt needs no form, since a sandboxed frame submits none", async (t) => {
  const { page } = await serve(t, FILES);
  assert.equal(await page.locator("main form").count(), 0);
  await page.locator("#line").fill("dig");
  await press(page, "Send");
  await sees(page, "Holes so far: 1.");
});

test("an opening waits for a key only where it has a picture to hold", async (t) => {
  const story = (picture) => `@eng.adh\n[Locations]\n#1,Hall\nAn empty hall.\n[Shows]\n#1${picture}\nOnce.\n[Events]\nif begin\nthen show 1, pause\n`;
  await sees((await serve(t, { "a.adv": story("") })).page, "An empty hall.");
  const { page } = await serve(t, { "a.adv": story(",title.png"), "title.png": png(8, 8, [0, 0, 0]) });
  await sees(page, "Continue", "#choices");
  assert.doesNotMatch(await textOf(page), /An empty hall/);
});
