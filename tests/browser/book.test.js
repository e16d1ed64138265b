import assert from "node:assert/strict";
import { test } from "node:test";
import { BOOK, mp3, png } from "./stories.js";
import { focused, press, sees, serve } from "./support.js";

const FILES = { "book.prg": BOOK, "CARD.png": png(256, 192, [200, 0, 0]), "7.mp3": mp3(2000) };

const link = (page, name) => page.locator("#log").getByRole("link", { name });

/** The first and last pixel that is painted on a screen. */
const painted = (page, screen) =>
  page.locator(`${screen} canvas`).evaluate((canvas) => {
    const alpha = canvas.getContext("2d").getImageData(0, 0, 256, 192).data.filter((_, at) => at % 4 === 3);
    return [alpha.indexOf(255), alpha.lastIndexOf(255)].flatMap((at) => [at % 256, at >> 8]);
  });

/** Where the middle of a character lies on the lower screen's picture, in cells. */
async function cellOf(page, character) {
  const screen = await page.locator("#lower canvas").boundingBox();
  const cell = await page.locator(".cell").getByText(character, { exact: true }).first().boundingBox();
  const size = screen.width / 32;
  const middle = [cell.x + cell.width / 2 - screen.x, cell.y + cell.height / 2 - screen.y];
  return middle.map((pixels) => Math.round((10 * pixels) / size) / 10 - 0.5);
}

test("links and buttons lead on, and only the last page's links are live", async (t) => {
  const { page } = await serve(t, FILES);
  await page.locator('#stage canvas[width="36"][height="56"]').waitFor();
  await link(page, "Cards").click();
  await sees(page, "Upright");
  assert.deepEqual(await page.locator("#log a[href]").allTextContents(), ["return home?"]);
  assert.equal(await focused(page), "line");
  await page.getByRole("button", { name: "Next" }).focus();
  await page.keyboard.press("Enter");
  await sees(page, "ガ");
  assert.match(await focused(page), /Next/);
  await press(page, "Back");
  await link(page, "Kana").focus();
  await page.keyboard.press("Enter");
  await sees(page, /ガ.*ガ/);
  assert.equal(await focused(page), "Kana");
});

for (const viewport of [{ width: 1280, height: 720 }, { width: 360, height: 640 }]) {
  test(`the console puts pictures and text at their coordinates, ${viewport.width} wide`, async (t) => {
    const { page } = await serve(t, FILES, { viewport });
    await press(page, "Console");
    await page.locator("#lower a", { hasText: "Cards" }).click();
    await sees(page, "Upright", "#lower");
    assert.deepEqual(await painted(page, "#upper"), [140, 32, 175, 87]);
    assert.deepEqual(await painted(page, "#lower"), [8, 24, 43, 79]);
    const cells = await Promise.all([..."TU♠♣z?"].map((character) => cellOf(page, character)));
    assert.deepEqual(cells, [[1, 1], [6, 3], [7, 4], [25, 4], [26, 5], [9, 6]]);
    assert.equal(await page.getByRole("button", { name: "return home" }).count(), 1);
    const shell = await page.locator(".shell").boundingBox();
    assert.ok(shell.x >= 0 && shell.y + shell.height < viewport.height);

    await page.reload();
    await press(page, "Next ›");
    await sees(page, "!", "#lower");
    assert.equal((await page.locator(".cell").allTextContents()).join(" "), "カ ゛ カ ゛ は ゜ !");
    await page.locator("#lower canvas").waitFor({ state: "detached" });
    assert.deepEqual(await painted(page, "#upper"), [140, 32, 175, 87]);
  });
}

test("a tune plays, goes on from page to page, and stops", async (t) => {
  const { page } = await serve(t, FILES);
  const until = (condition) => page.waitForFunction(condition);
  await page.locator("h1").click();
  await until(() => document.querySelector("audio").currentTime > 0);
  const source = await page.locator("audio").getAttribute("src");
  await link(page, "Cards").click();
  await sees(page, "Upright");
  assert.equal(await page.locator("audio").getAttribute("src"), source);
  await press(page, "Music");
  await until(() => document.querySelector("audio").paused);
  await press(page, "Music");
  await until(() => !document.querySelector("audio").paused);
  await press(page, "Next ›");
  await until(() => document.querySelector("audio").paused);
});
