// Inform programs, and ways to work them.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const BEES = { "bees.inf": readFileSync(new URL("../../corpus/bees/bees.inf", import.meta.url)) };

/** It has no library. A line's first letter chooses what it does. */
export const BENCH = {
  "bench.inf": `
Zcharacter terminating 133;
Array text -> 64;
Global ticks;
[ Status;
  @split_window 1; @set_window 1; style reverse; spaces (0->33) - 1;
  @set_cursor 1 1; print "Ticks: ", ticks, " Width: ", 0->33, " Height: ", 0->32;
  style roman; @set_window 0;
];
[ Tick; ticks++; Status(); rfalse; ];
[ Chime; print "Chime ", ++ticks, ".^"; rfalse; ];
[ Crash zero; @div 1 zero -> zero; ];
[ Line tenths routine end i;
  @aread text 0 tenths routine -> end;
  print "Line ", end, ": "; for (i = 0: i < text->1: i++) print (char) text->(i + 2); print ".^";
];
[ Keys tenths key;
  print "Keys.^";
  do { @read_char 1 tenths Tick -> key; print "(", key, ")"; } until (key == 'q');
];
[ Styles;
  style underline; print "slanted"; style roman; print " ";
  style reverse; print "reversed"; style roman; print " ";
  font off; print "fixed"; font on; print " ";
  @set_colour 5 1; print "yellow"; @set_colour 1 1; print " ";
  @set_colour 9 3; print "painted"; @set_colour 1 1; new_line;
];
[ Main letter;
  for (::) {
    Status(); print "Ready.^>";
    text->0 = 60; text->1 = 0; text->2 = 0; Line();
    letter = text->2; text->1 = 0;
    switch (letter) {
      'c': Line(1, Crash);
      'f': @split_window 5; @set_window 1; @set_cursor 4 1; print "Name: "; @aread text 0 -> letter; @set_window 0;
      'k': Keys(0);
      'l': for (letter = 0: letter < 80: letter++) print "Verse ", letter, ".^"; Line(1, Chime);
      'p': text->1 = 2; text->2 = 'g'; text->3 = 'o'; Line();
      'r': Keys(1);
      's': Styles();
      't': Line(1, Tick);
    }
  }
];
`,
};

/** A program without the library, compiled and put in a Blorb with a PNG for its cover. */
export function blorb(source, cover) {
  const folder = mkdtempSync(join(tmpdir(), "koine-"));
  writeFileSync(join(folder, "a.inf"), source);
  execFileSync("inform6", ["-v5", "a.inf", "a.z5"], { cwd: folder });
  const code = readFileSync(join(folder, "a.z5"));
  rmSync(folder, { recursive: true });

  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, ...parts) => {
    const data = Buffer.concat(parts.map((part) => (typeof part === "number" ? number(part) : Buffer.from(part))));
    return Buffer.concat([Buffer.from(name), number(data.length), data, Buffer.alloc(data.length % 2)]);
  };
  const [story, first] = [chunk("ZCOD", code), 48];
  const index = chunk("RIdx", 2, "Exec", 0, first, "Pict", 1, first + story.length);
  return chunk("FORM", "IFRS", index, story, chunk("PNG ", cover), chunk("Fspc", 1));
}

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** Holds back the answers to the page's actions until the returned function is called. */
export async function holdAnswers(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/games/*", async (route) => {
    if (route.request().method() === "POST") await released;
    await route.continue();
  });
  return release;
}

/** Counts the ticks that the page sends during two of its polls, which take over a second. */
export async function ticksDuringPolls(page) {
  const poll = () => page.waitForResponse((response) => response.url().includes("revision="));
  await poll();
  let ticks = 0;
  const count = (request) => (ticks += Number(Boolean(request.postData()?.includes("/timer"))));
  page.on("request", count);
  await poll();
  await poll();
  page.off("request", count);
  return ticks;
}
