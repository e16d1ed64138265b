import assert from "node:assert/strict";
import { test } from "node:test";
import { press, sees, serve, textOf, type } from "./support.js";

const ITALIAN = "@ital.adh\n[Locations]\n#1,Sala,,0,2\nUna sala.\n#2,Corte,,0,0,1\nUna corte.\n";
const GERMAN = "Raum Flur\nName 'Flur'\nBesch 'Ein Flur.'\n";
const TWO_TONGUES = String.raw`@COVER
DATA "ことばをえらんでください。\L[@HALL_JA]日本語\n\L[@HALL_EN]English\n",""
@HALL_JA
DATA "ろうか\L[B:@COVER]",""
@HALL_EN
DATA "A hall\L[B:@COVER]",""
`;
const PHONE = { viewport: { width: 360, height: 667 } };

const language = (page) => page.locator("html").getAttribute("lang");

test("an Italian story has an Italian page, dialogs and notices", async (t) => {
  const { page, open, stop } = await serve(t, { "t.adv": ITALIAN });
  assert.equal(await language(page), "it");
  await page.getByRole("textbox", { name: "La tua mossa" }).waitFor();
  await type(page, "nord");
  await sees(page, "Una corte.");
  await press(page, "Salva");
  await page.getByRole("dialog", { name: "Salva la partita" }).getByLabel("Nome").fill("uno");
  await page.keyboard.press("Enter");
  await sees(page, "Partita salvata come «uno».", "#log p[lang=it]");

  const other = await open();
  await sees(other, "La tua ultima partita: Corte, 1 mossa, poco fa. Vuoi riprendere");
  await press(other, "Riprendi");
  await stop();
  await other.locator("#offline").waitFor();
  assert.equal(await textOf(other, "#offline code"), "koine serve");
  assert.match(await textOf(other, "#offline"), /^Koine non risponde\./);
});

test("the page follows a book from one of its languages into the other", async (t) => {
  const { page } = await serve(t, { "t.prg": TWO_TONGUES });
  assert.equal(await language(page), "ja");
  await page.getByRole("link", { name: "English" }).click();
  await sees(page, "A hall");
  assert.equal(await language(page), "en");
  await page.reload();
  await sees(page, "A hall");
  assert.deepEqual(await page.locator("#log .turn").evaluateAll((all) => all.map((it) => it.lang)), ["ja", "en"]);
  await press(page, "Undo");
  await page.getByRole("link", { name: "日本語" }).click();
  await press(page, "戻る");
  await sees(page, "戻る", "#log .input");
  assert.equal(await page.locator("#log").getAttribute("lang"), "ja");
  assert.equal(await page.locator(".turn", { hasText: "A hall" }).getAttribute("lang"), "en");
});

for (const [name, story] of [["t.adv", ITALIAN], ["t.adv", GERMAN], ["t.prg", TWO_TONGUES]]) {
  test(`the bar at the top is one row on a phone, and each control has a name: ${story.split("\n")[0]}`, async (t) => {
    const { page } = await serve(t, { [name]: story }, PHONE);
    assert.equal((await page.locator("header").boundingBox()).height, 45);
    assert.match(await page.locator("#menu").getAttribute("aria-label"), /^(Men[uü]|メニュー)$/);
    const named = page.locator("button:not(#menu), option, label, summary, h2, h3");
    assert.ok((await named.allTextContents()).every((text) => text && !text.startsWith("page-")));
  });
}
