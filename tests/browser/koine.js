// Runs the `koine` that is under test, in folders that are cleared away at the end.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const project = (path) => join(import.meta.dirname, "../..", path);

const root = mkdtempSync(join(tmpdir(), "koine-"));
process.once("exit", () => rmSync(root, { recursive: true }));

/** A folder with these files. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(root, "story-"));
  const write = (name, content) => writeFileSync(join(folder, name), content);
  Object.entries(files).forEach(([name, content]) => write(name, content));
  const koine = (args, input = "") => execFileSync(process.env.KOINE, args, { cwd: folder, input, stdio: "pipe", encoding: "utf8" });
  return { folder, write, koine, read: (name) => readFileSync(join(folder, name), "utf8") };
}

export async function startServer(folder, story, port = "0") {
  const args = ["serve", story, "--port", port, "--seed", "1", "--saves", "saves"];
  const server = spawn(process.env.KOINE, args, { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  return { url: new URL(/http:\S+/.exec(line)[0]), stop: async () => server.kill() && (await once(server, "exit")) };
}

/** The inputs of a test in a script of the RegTest format. */
export function walkthrough(script, name = "win") {
  const lines = script.split(/^\* /m).find((test) => test.startsWith(`${name}\n`)).split("\n");
  const inputs = lines.filter((line) => line.startsWith(">")).map((line) => line.slice(1).trim());
  return inputs.flatMap((input) => (input.startsWith("{include}") ? walkthrough(script, input.slice(9).trim()) : [input]));
}
