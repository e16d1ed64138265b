// What axe makes of the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ALMANAC_FILES, WELL, png } from "./stories.js";
import { phone, press, sees, serve, type, violations } from "./support.js";
import { BEES, BENCH } from "./zcode.js";

const passes = async (page) => assert.deepEqual(await violations(page), []);
const well = (colours) => ({
  "well.adv": WELL.replace("BgColor=1\nFgColor=15\n", colours),
  "yard.png": png(60, 40, [0, 90, 0]),
});

for (const [name, colours, options] of [
  ["light", "", { colorScheme: "light" }],
  ["dark", "", { colorScheme: "dark", ...phone(360, 640) }],
  ["the story's own colours", "BgColor=1\nFgColor=15\n", phone(667, 375)],
]) {
  test(`the page and its dialogs pass in ${name}`, async (t) => {
    const { page, write } = await serve(t, well(colours), options);
    for (const line of ["/save one", "/nonsense", "recite", "/restart", "dig", "save"]) await type(page, line);
    await sees(page, "Cancel", "#choices");
    await passes(page);
    for (const tool of ["Save", "Load", "Appearance"]) {
      await press(page, tool);
      await page.locator("dialog[open]").waitFor();
      await passes(page);
      await page.keyboard.press("Escape");
    }
    write("well.adv", WELL.replace("then quit", "then <frolic>"));
    await page.locator("#problems").waitFor();
    await passes(page);
  });
}

test("text can be read on any background that a story chooses", async (t) => {
  const { page, write } = await serve(t, well(""));
  for (const line of ["/save one", "/nonsense"]) await type(page, line);
  // Green, red, brown and dark grey are middle tones, and each has ink that is close to it.
  for (const [paper, ink] of [[2, 10], [4, 5], [6, 12], [8, 7], [14, 15]]) {
    write("well.adv", well(`BgColor=${paper}\nFgColor=${ink}\n`)["well.adv"].replace("dry well", `well ${paper}`));
    await sees(page, `well ${paper}.`, "#view");
    await passes(page);
  }
});

for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", ...phone(360, 640) }]) {
  test(`a book passes as text and on the console, in ${options.colorScheme}`, async (t) => {
    const { page } = await serve(t, ALMANAC_FILES, options);
    await passes(page);
    await type(page, "Table");
    await sees(page, "(13)");
    await passes(page);
    await press(page, "Console");
    for (const line of ["back", "/help"]) await type(page, line);
    await sees(page, "/quit", "#asides");
    await passes(page);
    await type(page, "5");
    await sees(page, "Return", "#lower");
    await passes(page);
  });

  test(`Z-code passes with a box, a menu and colours, in ${options.colorScheme}`, async (t) => {
    const { page } = await serve(t, BEES, options);
    await passes(page);
    await page.keyboard.type("xhelp\n");
    await sees(page, "The custom", "#window");
    await passes(page);
    const bench = (await serve(t, BENCH, options)).page;
    await type(bench, "s");
    await sees(bench, "painted");
    await passes(bench);
  });
}
