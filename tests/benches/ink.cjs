// Plays book.ink with inkjs, taking one choice for each line of standard input.
const { readFileSync } = require("node:fs");
const { Compiler } = require("inkjs/full");

const story = new Compiler(readFileSync("book.ink", "utf8")).Compile();
const pages = [];
const show = () => {
  const text = story.ContinueMaximally();
  pages.push(text + story.currentChoices.map((choice) => choice.text).join("\n"));
};

show();
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  story.ChooseChoiceIndex(Number(line) - 1);
  show();
}
process.stdout.write(pages.join("\n\n"));
