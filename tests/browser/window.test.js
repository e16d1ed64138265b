// The upper window, styles and the wiped screen of Z-code stories.

import assert from "node:assert/strict";
import { test } from "node:test";
import { png } from "./stories.js";
import { boxes, sees, serve, textOf, type } from "./support.js";
import { BEES, BENCH, PHONE, blorb } from "./zcode.js";

/** The text's style, with its colour and the one behind it as brightnesses from 0 to 255. */
const lookOf = (page, text) =>
  page.getByText(text, { exact: true }).evaluate((element) => {
    const brightness = (...layers) => {
      const canvas = document.createElement("canvas").getContext("2d");
      for (const colour of layers) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
      const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
      return 0.299 * red + 0.587 * green + 0.114 * blue;
    };
    const { color, backgroundColor, fontStyle, fontFamily } = getComputedStyle(element);
    const paper = getComputedStyle(document.body).backgroundColor;
    return { fore: brightness(color), back: brightness(paper, backgroundColor), backgroundColor, fontStyle, fontFamily };
  });

test("styles and colours can be read in both themes", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await serve(t, BENCH, { colorScheme });
    await type(page, "s");
    const looks = [];
    for (const text of ["slanted", "reversed", "fixed", "yellow", "painted"]) looks.push(await lookOf(page, text));
    for (const { fore, back } of looks) assert.ok(Math.abs(fore - back) > 110, `${fore} on ${back}`);
    const [slanted, reversed, fixed, , painted] = looks;
    assert.equal(slanted.fontStyle, "italic");
    assert.equal(reversed.fore > reversed.back, colorScheme === "light");
    assert.match(fixed.fontFamily, /monospace/);
    assert.equal(painted.backgroundColor, "rgb(238, 0, 0)");
  }
});

test("a quotation stays a rectangle without seams, on a small phone too", async (t) => {
  for (const options of [{}, { ...PHONE, viewport: { width: 320, height: 568 } }]) {
    const { page } = await serve(t, BEES, options);
    const rows = await boxes(page, "#log .reverse");
    assert.equal(rows.length, 8);
    rows.slice(1).forEach(({ left, right, top }, at) => {
      assert.deepEqual([left, right, top], [rows[0].left, rows[0].right, rows[at].bottom]);
    });
    assert.ok(rows[0].right <= page.viewportSize().width);
  }
});

test("a wiped screen begins at the top, and the earlier text is above it", async (t) => {
  const { page } = await serve(t, BEES);
  await page.keyboard.press("Space");
  await sees(page, "Pound Lane", "#window");
  assert.equal(await textOf(page, "#status"), "");
  const top = async (text) =>
    (await page.locator("#log").getByText(text).boundingBox()).y - (await page.locator("#scroller").boundingBox()).y;
  assert.ok((await top("[Press any key.]")) < 0);
  const banner = await top("TELLING THE BEES");
  assert.ok(banner > 0 && banner < 60, `${banner}`);
  await page.keyboard.press("PageUp");
  assert.ok((await top("[Press any key.]")) > 0);
});

test("the cover stands above the opening, even one that wipes the screen", async (t) => {
  const source = '[ Main key; print "Wait.^"; @erase_window -1; print "Begin.^"; @read_char 1 -> key; ];';
  const { page } = await serve(t, { "a.zblorb": blorb(source, png(900, 900, [0, 90, 0])) }, PHONE);
  await page.locator("#log canvas").waitFor();
  const [[cover], [scroller]] = [await boxes(page, "#log canvas"), await boxes(page, "#scroller")];
  const text = await page.getByText("Begin.").boundingBox();
  assert.equal(cover.width, cover.height);
  assert.ok(scroller.top <= cover.top && cover.bottom <= text.y && text.y < scroller.bottom);
});

test("a menu announces the chosen row, and is still there after a reload or a new server", async (t) => {
  const { page, stop, restart } = await serve(t, BEES);
  await page.keyboard.type(" north\n");
  await sees(page, "Yard", "#window");
  assert.equal(await textOf(page, "#window-news"), "");
  await page.keyboard.type("help\nn");
  await sees(page, /^> The custom$/, "#window-news[aria-live=polite]");
  const screen = async () => [await textOf(page, "#window"), await textOf(page), await boxes(page, "#log .wipe")];
  const before = await screen();
  for (const interrupt of [() => {}, () => stop().then(restart)]) {
    await interrupt();
    await page.reload();
    await page.getByRole("region", { name: "Status and menus" }).waitFor();
    assert.deepEqual(await screen(), before);
  }
  await page.keyboard.type("n");
  await sees(page, "> If you are stuck", "#window");
});

test("the story is told what fits, and a wider grid shrinks", async (t) => {
  const { page } = await serve(t, BENCH);
  await sees(page, "Width: 80", "#window");
  await page.setViewportSize(PHONE.viewport);
  const [row] = await boxes(page, "#window .fixed-row");
  assert.ok(row.left >= 0 && row.right <= 390 && row.width > 380, JSON.stringify(row));
  await type(page, "wait");
  await sees(page, "Width: 60", "#window");
  const withKeyboard = { ...PHONE, viewport: { width: 390, height: 400 } };
  await sees((await serve(t, BENCH, withKeyboard)).page, "Width: 60 Height: 24", "#window");
});

test("a line that is read in the window shows at its cursor", async (t) => {
  const { page } = await serve(t, BENCH);
  await type(page, "f");
  await sees(page, "Name:", "#window");
  await page.keyboard.type("Win");
  assert.equal(await textOf(page, "#window-cursor"), "Win");
  const [[cursor], rows] = [await boxes(page, "#window-cursor"), await boxes(page, "#window .fixed-row")];
  assert.equal(cursor.top, rows[3].top);
  assert.ok(Math.abs(cursor.left - rows[3].left - (6 * rows[3].width) / 80) < 1);
});
