// The buttons and the hint that go with each kind of prompt.

/** @import { Choice, Update } from "./types.js" */
import { byId } from "./dom.js";
import { say } from "./locale.js";
import { isPending, perform } from "./outbox.js";

/** A question with more answers than this is answered by typing. */
const MOST_NUMBERS = 12;
const BUTTONS = /** @type {const} */ ([["prev", "page-prev"], ["back", "page-back"], ["next", "page-next"]]);

/**
 * @param {Update} update
 * @param {Set<number>} linked The links that the text itself offers.
 * @returns {Choice[]}
 */
export function choices({ frame, offers_resume, can_undo }, linked) {
  /** @type {(label: string, line: string) => Choice} */
  const choice = (label, line) => ({ label, choose: () => isPending() || perform({ input: line }) });
  const { expects, links, buttons, used_slots } = frame;
  if (offers_resume) {
    return [
      { label: say("page-resume"), choose: () => perform({ resume: true }), primary: true },
      { label: say("page-start-afresh"), choose: () => perform({ resume: false }) },
      { label: say("page-other-games"), choose: () => byId("load", HTMLElement).click() },
    ];
  }
  switch (expects.type) {
    case "nothing":
      return [
        { ...choice(say("page-undo-last"), "/undo"), disabled: !can_undo },
        { ...choice(say("page-play-again"), "/restart"), primary: true },
      ];
    case "yes_or_no":
      return [choice(say("page-yes"), expects.yes), choice(say("page-no"), expects.no)];
    case "number": {
      const length = expects.highest > MOST_NUMBERS ? 0 : expects.highest;
      const numbers = Array.from({ length }, (_, index) => index + 1).map((number) =>
        choice(used_slots.includes(number) ? say("page-in-use", { slot: number }) : `${number}`, `${number}`),
      );
      return expects.optional ? [...numbers, choice(say("page-cancel"), "")] : numbers;
    }
    case "key":
      return [];
    case "name":
      return [choice(say("page-cancel"), "")];
    case "command":
      return [
        ...links
          .map(({ text }, index) => ({ ...choice(text.trim() || `${index + 1}`, `${index + 1}`), link: index + 1 }))
          .filter(({ link }) => !linked.has(link)),
        ...(buttons.length > 0 ? BUTTONS : []).map(([word, label]) => ({
          ...choice(say(label), word),
          disabled: !buttons.includes(word),
        })),
      ];
  }
}

/**
 * Whether an empty line declines the question.
 * @param {Update} update
 */
export const canDecline = ({ frame: { expects }, offers_resume }) =>
  !offers_resume && (expects.type === "name" || (expects.type === "number" && expects.optional));

/** @param {Update} update */
export function hint({ frame: { expects, links }, offers_resume, can_undo }) {
  if (offers_resume) return say("page-hint-resume");
  if (expects.type === "number") return say("page-hint-range", expects);
  if (expects.type === "yes_or_no") return say("page-hint-yes-or-no", expects);
  if (expects.type === "key") return say("page-hint-key");
  if (expects.type === "name") return say("page-hint-name");
  if (links.length > 0) return say("page-hint-link");
  return can_undo ? "" : say("page-hint-command");
}
