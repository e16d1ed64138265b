// Sends what the player does to the game, and shows what comes back.

/** @import { LogItem, Update } from "./types.js" */
import { Refusal, act, look, saves, shelf, transcript } from "./api.js";
import { addCover, withoutIdlePauses } from "./arrange.js";
import { closeAsides, openAsides } from "./asides.js";
import { canDecline, choices, hint } from "./choices.js";
import { ignoreDoubleClicks } from "./clicks.js";
import { askToLoad, askToSave, closeGameDialogs } from "./dialogs.js";
import { byId, download, isComposing } from "./dom.js";
import { showKeys } from "./keys.js";
import { onLink } from "./links.js";
import { appendToLog, holdPlace, liveLinks, remark, resetLog, retireLogLinks, scrollLog } from "./log.js";
import { playMusic } from "./music.js";
import { enter, follow, isPending, onAction, perform } from "./outbox.js";
import { forgetPictures } from "./pictures.js";
import { onLine, setLine, showChoices, showPrompt, standingLine } from "./prompt.js";
import { consoleScroller, showScreens } from "./screens.js";
import { dress, setSetting, setting } from "./settings.js";
import { showStage } from "./stage.js";
import { say, translate } from "./locale.js";
import { showStatus, watchToolbar } from "./toolbar.js";
import { mayChange } from "./transport.js";
import { room, showWindow } from "./window.js";

const POLL_MS = 700;
const LONGEST_PAUSE_SECONDS = 3600;

/** @type {Update | null} */
let current = null;
/**
 * The rest of a turn that waits at a pause.
 * @type {{ rest: LogItem[], timer?: number } | null}
 */
let pause = null;
/** The name that the story's own SCRIPT was given. */
let script = "";

onAction(async (action, isAsked) => {
  skipPauses();
  const wasAskedForName = current?.frame.expects.type === "name";
  const update = await receive(act(action, room()), isAsked);
  if (update?.download) downloadTranscript(update.download);
  if (update?.download && wasAskedForName) {
    script = update.download;
    remark({ type: "notice", text: say("page-script-begun") });
  }
  if (update?.ends_script) downloadTranscript(script || `${update.story.title}.txt`);
  return update;
});

/** @param {string} input */
const send = (input) => perform({ input });

/**
 * @param {Promise<Update | null>} answer
 * @param {boolean} isAsked Whether the player is waiting for it.
 */
async function receive(answer, isAsked) {
  const offline = byId("offline", HTMLElement);
  const update = await answer.catch((/** @type {Error} */ error) => error);
  const isLost = update instanceof Error && !(update instanceof Refusal);
  if (update instanceof Error && (isAsked || (isLost && offline.hidden))) {
    remark({ type: "error", text: isLost ? say("page-not-answering") : update.message });
  }
  offline.hidden = !isLost;
  if (!update || update instanceof Error) return null;
  show(update, isAsked);
  return update;
}

/**
 * @param {Update} update
 * @param {boolean} isAsked
 */
function show(update, isAsked) {
  skipPauses();
  const before = current;
  current = update;
  follow(update);
  const isEdited = before?.game === update.game && before.revision < update.revision;
  translate(update);
  dress(update.story);
  addCover(update);
  byId("problems", HTMLElement).hidden = update.problems.length === 0;
  byId("problem-list", HTMLElement).textContent = update.problems.join("").trimEnd();
  byId("undo", HTMLElement).ariaDisabled = String(!update.can_undo);
  void playMusic(update.offers_resume ? null : update.music);

  const isOpening = update.whole && update.turns.length === 1 && !update.offers_resume && !isEdited;
  if (update.whole) {
    forgetPictures();
    resetLog(isOpening ? [] : update.turns, update);
  }
  const turn = update.turns.at(-1);
  if (turn && (isOpening || !update.whole)) {
    if (turn.moved) retireLogLinks();
    unfold(isOpening ? withoutIdlePauses(turn.entries) : turn.entries, update, isAsked || isOpening);
  } else settle(update);

  if (before && before.game !== update.game) {
    announce(say(closeGameDialogs() ? "page-game-gone-unsaved" : "page-game-gone"));
  }
  if (update.offer) announce(say("page-offer", { offer: update.offer }));
  else if (isEdited && update.problems.length > 0) announce(say("page-has-errors"));
  else if (isEdited && !update.is_behind) announce(say(isCarriedOver(update) ? "page-carried-over" : "page-followed"));
}

/**
 * Whether the game has come to an edited story as a save does: by a jump that no input asked for.
 * @param {Update} update
 */
const isCarriedOver = ({ frame, turns }) =>
  frame.scene !== null && turns.length > 1 && turns.at(-1)?.entries[0]?.type !== "input";

/**
 * Waits until the log is live again after a reset.
 * @param {string} notice
 */
function announce(notice) {
  requestAnimationFrame(() => setTimeout(() => remark({ type: "notice", text: notice })));
}

/**
 * Shows the entries up to the first pause.
 * @param {LogItem[]} entries
 * @param {Update} update
 */
function unfold(entries, update, isAsked = true) {
  const at = entries.findIndex(({ type }) => type === "pause");
  const stop = entries[at];
  const shown = stop ? entries.slice(0, at) : entries;
  appendToLog(shown, update, isAsked);
  if (stop?.type !== "pause") return settle(update);
  pause = { rest: entries.slice(at + 1) };
  if (stop.seconds !== null) {
    pause.timer = setTimeout(goOn, 1000 * Math.min(stop.seconds, LONGEST_PAUSE_SECONDS));
  }
  showStage(update, shown);
  showChoices([{ label: say("page-continue"), choose: goOn, primary: true }]);
  showPrompt(update.frame.prompt, say("page-hint-continue"));
}

function goOn() {
  if (!pause || !current) return;
  const { rest, timer } = pause;
  clearTimeout(timer);
  pause = null;
  unfold(rest, current);
}

function skipPauses() {
  if (pause) pause.rest = pause.rest.filter(({ type }) => type !== "pause");
  goOn();
}

/**
 * Shows all that belongs to a game that waits for input.
 * @param {Update} update
 */
function settle(update) {
  const { frame, story, offers_resume } = update;
  const onConsole = story.two_screens && setting("console") === "on";
  Object.assign(byId("console", HTMLElement), {
    hidden: !story.two_screens,
    ariaPressed: String(onConsole),
  });
  showStatus(offers_resume || frame.upper_window ? "" : (frame.status ?? ""));
  showWindow(frame.upper_window, frame.timer !== null);
  showKeys(offers_resume ? null : frame);
  if (offers_resume || frame.links.length === 0) retireLogLinks();
  showStage(update, null);
  showScreens(update, onConsole);
  const isOver = frame.expects.type === "nothing" && !offers_resume;
  showChoices(choices(update, liveLinks(!onConsole)), isOver ? say("page-story-over") : "");
  showPrompt(frame.prompt, hint(update));
}

/** @param {string} name */
function downloadTranscript(name) {
  transcript().then(
    (text) => download(text, name),
    () => remark({ type: "error", text: say("page-not-answering") }),
  );
}

onLine((line) => {
  if (!current) return false;
  if (pause && !line.trim()) goOn();
  else if (current.offers_resume) perform({ reply: line });
  else {
    if (pause) {
      skipPauses();
      holdPlace();
    }
    enter(line);
  }
  return true;
});

/** @type {Record<string, (update: Update) => void>} */
const tools = {
  undo: (update) => update.can_undo && send("/undo"),
  save: (update) => update.offers_resume || askToSave(update.saves),
  load: async (update) => askToLoad(await saves().catch(() => update.saves), await shelf().catch(() => [])),
  restart: (update) => (update.offers_resume ? perform({ resume: false }) : send("/restart")),
  transcript: (update) => downloadTranscript(`${update.story.title}.txt`),
  console: (update) => {
    skipPauses();
    setSetting("console", setting("console") === "on" ? "off" : "on");
    settle(update);
    // The log has shown them already.
    closeAsides();
  },
};
for (const [id, use] of Object.entries(tools)) {
  byId(id, HTMLElement).addEventListener("click", () => current && use(current));
}

onLink((number) => isPending() || send(number));

// A click leaves the focus where it was, so that typing can go on.
document.addEventListener("mousedown", (event) => {
  const { target } = event;
  if (target instanceof Element && target.closest("a[href], header button, main button, summary")) {
    event.preventDefault();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!current || event.defaultPrevented || isComposing(event) || document.querySelector("dialog[open]")) return;
  const isOnControl = target instanceof Element && target.closest("button, a[href], summary");
  const isGoingOn = (key === "Enter" || key === " ") && !isOnControl && !standingLine();
  if (key === "Escape" && openAsides()) closeAsides();
  else if (pause && (key === "Escape" || isGoingOn)) goOn();
  else if (key === "Escape" && canDecline(current)) {
    setLine("");
    if (!isPending()) send("");
  } else if (key === "Escape" && current.frame.expects.type === "key") {
    // It gets here only to give up a command.
    setLine("");
  } else if ((key === "PageUp" || key === "PageDown") && !isOnOtherScroller(target)) {
    scrollLog(key === "PageUp" ? -1 : 1, consoleScroller());
  } else return;
  event.preventDefault();
});

/** @param {EventTarget | null} target */
const isOnOtherScroller = (target) => target instanceof Element && target.closest("#problems, #stage, #window");

ignoreDoubleClicks();
watchToolbar();
await receive(look(room()), true);
while (mayChange) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (!document.hidden) await receive(look(room()), false);
}
