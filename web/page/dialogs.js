// The dialogs for saving, loading and appearance.

/** @import { Action, Save, ShelvedGame } from "./types.js" */
import { Refusal, saves as savesNow } from "./api.js";
import { byId, isComposing, make, refill } from "./dom.js";
import { say } from "./locale.js";

const saveDialog = byId("save-dialog", HTMLDialogElement);
const loadDialog = byId("load-dialog", HTMLDialogElement);
const saveName = byId("save-name", HTMLInputElement);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
}
byId("appearance", HTMLElement).addEventListener("click", () => {
  byId("appearance-dialog", HTMLDialogElement).showModal();
});
saveName.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && isComposing(event)) event.preventDefault();
});

/** For when the game that they were opened for is no longer the tab's. True if one was open. */
export function closeGameDialogs() {
  const open = [saveDialog, loadDialog].filter((dialog) => dialog.open);
  for (const dialog of open) dialog.close();
  return open.length > 0;
}

/**
 * @param {Save[]} saves
 * @param {(action: Action) => void} perform
 */
export function askToSave(saves, perform) {
  const hint = byId("save-hint", HTMLElement);
  const isTaken = () => {
    const name = saveName.value.trim().toLowerCase().replace(/\s+/g, " ") || "default";
    return saves.some((save) => !save.is_slot && save.name === name);
  };
  const warn = () => (hint.textContent = isTaken() ? say("page-replaces") : "");
  /** @param {string} reason A screen reader says it when the name gets the focus. */
  const holdBack = (reason) => {
    hint.textContent = reason;
    saveName.blur();
    saveName.focus();
  };
  saveName.value = "";
  saveName.oninput = warn;
  warn();
  byId("save-form", HTMLFormElement).onsubmit = async (event) => {
    event.preventDefault();
    const wasWarned = isTaken();
    try {
      saves = await savesNow();
    } catch (error) {
      return holdBack(say(error instanceof Refusal ? "page-unsaved-gone" : "page-unsaved-offline"));
    }
    if (!saveDialog.open) return;
    if (isTaken() && !wasWarned) return holdBack(say("page-just-taken"));
    saveDialog.close();
    perform({ input: `/save ${saveName.value}`.trim() });
  };
  saveDialog.showModal();
}

/**
 * @param {Save[]} saves
 * @param {ShelvedGame[]} games
 * @param {(action: Action) => void} perform
 */
export function askToLoad(saves, games, perform) {
  /** @type {(label: string, action: Action) => HTMLElement} */
  const button = (label, action) => {
    const element = make("button", "", [label]);
    element.addEventListener("click", () => {
      loadDialog.close();
      perform(action);
    });
    return element;
  };
  const saved = saves.map(({ is_slot, name }) =>
    button(is_slot ? say("page-slot", { slot: name.replace("#", "") }) : name, { input: `/load ${name}` }),
  );
  const none = make("p", "hint", [say("page-no-saves")]);
  refill(byId("saves", HTMLElement), saves.length > 0 ? saved : [none], loadDialog);
  const shelved = games.map(({ id, description }) => button(description, { switch: id }));
  refill(byId("games", HTMLElement), shelved, loadDialog);
  byId("shelf", HTMLElement).hidden = games.length === 0;
  loadDialog.showModal();
}
