// Fingers and small screens, upright and on their side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALMANAC_FILES, WELL, png } from "./stories.js";
import { boxes, focused, phone, press, sees, serve, textOf, type } from "./support.js";
import { BEES } from "./zcode.js";

const UPRIGHT = [[390, 844], [360, 640]];
const SIDEWAYS = [[844, 390], [667, 375]];
const FILES = { "well.adv": WELL, "yard.png": png(60, 40, [0, 90, 0]) };

/** The controls that are under 44 pixels, or whose top or bottom another one covers. */
const tooSmall = (page) =>
  page.evaluate(() => {
    const within = document.querySelector("dialog[open], [aria-expanded=true] + #tools") ?? document;
    // The console's own links lie in its cells, and have buttons to stand for them.
    const controls = within.querySelectorAll(`button, input, select, summary, body:not(.console) #log a[href]`);
    const isSmall = (control) => {
      control.scrollIntoView({ block: "center" });
      return [...control.getClientRects()].some(({ x, y, width, height }, _, parts) => {
        const isHit = (top) => control.contains(document.elementFromPoint(x + width / 2, top));
        const middle = y + height / 2;
        return height < 43.99 || (parts.length === 1 && width < 43.99) || !isHit(middle - 18) || !isHit(middle + 18);
      });
    };
    const visible = [...controls].filter((it) => it.checkVisibility({ visibilityProperty: true }) && it.id !== "more");
    return visible.filter(isSmall).map((it) => it.id || it.textContent);
  });

for (const [width, height] of [...UPRIGHT, ...SIDEWAYS]) {
  test(`a book has room for fingers, and a console that can be read, at ${width} × ${height}`, async (t) => {
    const { page } = await serve(t, ALMANAC_FILES, phone(width, height));
    await page.locator("#stage canvas").waitFor();
    assert.ok((await boxes(page, "header"))[0].height <= 45);
    assert.deepEqual(await tooSmall(page), []);
    await type(page, "Table");
    await sees(page, "(13)");
    assert.deepEqual(await tooSmall(page), []);

    await type(page, "back");
    await sees(page, /\(13\).*Some prose/s);
    await press(page, "Console");
    await page.locator("#upper canvas").waitFor();
    assert.equal(await page.locator("#choices [data-link]").count(), 6);
    assert.deepEqual(await tooSmall(page), []);
    const [cell, upper, lower, prompt] = await Promise.all(
      [".cell", "#upper", "#lower", "#prompt"].map(async (selector) => (await boxes(page, selector))[0]),
    );
    assert.ok(cell.height >= (width > height ? 13 : 11), `${cell.height}`);
    assert.ok(upper.height >= 56 && lower.height >= 24 * cell.height, `${upper.height}, ${lower.height}`);
    for (const { right, bottom } of [upper, lower, prompt]) assert.ok(right <= width && bottom <= height);
    await page.locator("#choices").getByRole("button", { name: "Last", exact: true }).tap();
    await sees(page, "Snow falls.", "#lower");
  });

  test(`the picture stays, and tools and dialogs have room for fingers, at ${width} × ${height}`, async (t) => {
    const { page } = await serve(t, FILES, phone(width, height));
    await page.locator("#stage canvas").waitFor();
    const [[picture], [text]] = [await boxes(page, "#stage canvas"), await boxes(page, "#scroller")];
    assert.ok(picture.height >= 140 && picture.bottom <= height, JSON.stringify(picture));
    assert.ok(text.height >= height / 2 && text.width >= 360, JSON.stringify(text));
    for (const line of ["/save one", "save"]) await type(page, line);
    await sees(page, "Cancel", "#choices");
    assert.deepEqual(await tooSmall(page), []);
    await page.locator("#menu").press("Enter");
    assert.deepEqual(await tooSmall(page), []);
    for (const tool of ["Save", "Load", "Appearance"]) {
      await press(page, tool);
      await page.locator("dialog[open]").waitFor();
      assert.deepEqual(await tooSmall(page), []);
      await page.keyboard.press("Escape");
    }
  });
}

test("a Z-code story's keys have room for fingers", async (t) => {
  const { page } = await serve(t, BEES, phone(360, 640));
  await page.locator("#keys").waitFor();
  assert.equal(new Set((await boxes(page, "#keys button")).map(({ top }) => top)).size, 1);
  await page.keyboard.type("xhelp\n");
  await sees(page, "Q", "#keys");
  for (const [width, height] of [...UPRIGHT, ...SIDEWAYS]) {
    await page.setViewportSize({ width, height });
    assert.deepEqual(await tooSmall(page), []);
  }
});

test("a long status line keeps its score, and a long description leaves room for the text", async (t) => {
  const story = WELL.replace("Holes: %holes%", "In the yard behind the old house by the lane · Holes: %holes%");
  const { page } = await serve(t, { "well.adv": story.replace("A yard", "A long yard. ".repeat(50)) }, phone(360, 640));
  const score = await page.locator("#status").getByText("Holes: 0").boundingBox();
  assert.ok(score.x + score.width <= (await boxes(page, "#undo"))[0].left);
  assert.ok((await boxes(page, "#scroller"))[0].height >= 320);
});

test("Escape or a tap beside it closes the menu, and does nothing else", async (t) => {
  const { page } = await serve(t, ALMANAC_FILES, phone(390, 844));
  await page.locator("#stage canvas").waitFor();
  await page.locator("#menu").press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await focused(page), "save");
  await page.keyboard.press("Escape");
  assert.deepEqual([await focused(page), await page.locator("#tools").isVisible()], ["menu", false]);
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Last" }).tap();
  await page.locator("#tools").waitFor({ state: "hidden" });
  await type(page, "Table");
  await sees(page, "(13)");
  assert.doesNotMatch(await textOf(page), /Snow/);
});

test("a button tells of more text below, and scrolls to it", async (t) => {
  const { page } = await serve(t, ALMANAC_FILES, phone(390, 844));
  const more = page.getByRole("button", { name: "More" });
  await more.waitFor({ state: "hidden" });
  await type(page, "5");
  await more.tap();
  assert.ok((await page.getByText("More.").first().boundingBox()).y < 0);
  await page.getByRole("link", { name: "Return" }).evaluate((link) => link.scrollIntoView());
  await more.waitFor({ state: "hidden" });
});
