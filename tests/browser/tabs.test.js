import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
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
  await page.locator("#offline").waitFor({ state: "hidden" });
  await type(page, "dig");
  await sees(page, /Holes so far: 1\..*Holes so far: 2\./);
});

test("a move typed at the offer goes on with that game, and the others are under Load", async (t) => {
  const { page, open } = await dug(t);
  await press(page, "Restart");
  await type(page, "north");
  await sees(page, "A muddy lane.");
  const other = await open();
  await sees(other, "Your last game: Lane, 1 move");
  await type(other, "dig");
  await sees(other, "Holes: 1", "#status");
  await press(other, "Load");
  await press(other, "Yard, 1 move, just now");
  await sees(other, "A yard", "#view");
});

test("a Save dialog that outlives the server saves the tab's own game, or nothing", async (t) => {
  const { page, stop, restart, folder } = await dug(t);
  const save = async (name, meanwhile) => {
    await press(page, "Save");
    await page.locator("#save-name").fill(name);
    await stop();
    await page.keyboard.press("Enter");
    await sees(page, "Nothing is saved", "#save-hint");
    meanwhile();
    await restart();
  };
  await save("kept", () => {});
  await page.keyboard.press("Enter");
  await sees(page, 'Saved as "kept"');
  assert.match(readFileSync(join(folder, "saves/well.kept.save"), "utf8"), /"holes": Number\(1\)/);

  await save("lost", () => rmSync(join(folder, "saves"), { recursive: true }));
  await sees(page, "Nothing was saved or loaded.");
  assert.equal(await page.locator("#save-dialog").isVisible(), false);
});

test("Save warns of a save that another tab has just made", async (t) => {
  const { page, open } = await dug(t);
  await press(page, "Save");
  const other = await open();
  await type(other, "/save");
  await sees(other, "Saved as");
  await page.keyboard.press("Enter");
  await sees(page, "Save again to replace it", "#save-hint");
  assert.doesNotMatch(await textOf(page), /Saved as/);
  await page.keyboard.press("Enter");
  await sees(page, "Saved as");
});

test("Load tells a slot from a save named by its number, and slots in use are marked", async (t) => {
  const { page } = await dug(t);
  for (const line of ["/save 1", "dig", "save", "1", "dig", "save"]) await type(page, line);
  await press(page, "1 (in use)");
  await sees(page, "Replace it");
  await press(page, "Load");
  await press(page, "Slot 1");
  await sees(page, "Loaded slot 1.");
  await sees(page, "Holes: 2", "#status");
});

for (const hasTouch of [false, true]) {
  test(`a double ${hasTouch ? "tap" : "click"} answers one question`, async (t) => {
    const twice = WELL.replace("mchoice answer 3, message 4", "mchoice answer 3, message 4, mchoice holes 3");
    const { page } = await serve(t, { "well.adv": twice }, { hasTouch });
    await type(page, "choose");
    const { x, y } = await page.getByRole("button", { name: "2", exact: true }).boundingBox();
    // The page's clock is held, so that the test is not timed.
    await page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
    const hit = async (clickCount) => {
      if (hasTouch) return page.touchscreen.tap(x + 5, y + 5);
      await page.mouse.move(x + 5, y + 5);
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
    };
    await hit(1);
    await sees(page, "You chose 2.");
    await hit(2);
    await type(page, "3");
    await sees(page, "Holes: 3", "#status");
  });
}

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

test("a double click on Restart restarts once", async (t) => {
  const { page } = await dug(t);
  await page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await page.locator("#restart").dblclick();
  await type(page, "/undo");
  await sees(page, "Undone");
  await sees(page, "Holes: 1", "#status");
});

test("an edit that the moves do not fit is not announced as followed", async (t) => {
  const { page, write } = await dug(t);
  await type(page, "dig");
  await sees(page, "Holes so far: 2.");
  write("well.adv", WELL.replace("inc holes,", "inc holes, mchoice answer 3,").replace("Holes so far", "Pits"));
  await sees(page, /Holes so far: 2\..*could not be applied/);
  assert.doesNotMatch(await textOf(page), /has followed/);
});
