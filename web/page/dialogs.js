// The dialogs for saving, loading and appearance.

/** @import { Action, Save, ShelvedGame } from "./types.js" */
import { Refusal, saveFile, saves as savesNow } from "./api.js";
import { byId, download, isComposing, make, refill } from "./dom.js";
import { say } from "./locale.js";
import { remark } from "./log.js";
import { perform } from "./outbox.js";

const saveDialog = byId("save-dialog", HTMLDialogElement);
const loadDialog = byId("load-dialog", HTMLDialogElement);
const saveName = byId("save-name", HTMLInputElement);
const chooser = byId("load-file", HTMLInputElement);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]")?.addEventListener("click", () => dialog.close());
}
byId("appearance", HTMLElement).addEventListener("click", () => {
  byId("appearance-dialog", HTMLDialogElement).showModal();
});
// It is no form, since a sandboxed frame submits none.
saveName.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (!isComposing(event)) byId("save-confirm", HTMLElement).click();
});
byId("load-choose", HTMLElement).addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  // Or else the same file could not be chosen twice.
  chooser.value = "";
  if (file) load({ file });
});

/** For when the game that they were opened for is no longer the tab's. True if one was open. */
export function closeGameDialogs() {
  const open = [saveDialog, loadDialog].filter((dialog) => dialog.open);
  for (const dialog of open) dialog.close();
  return open.length > 0;
}

/** @param {Save[]} saves */
export function askToSave(saves) {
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
  /** @param {boolean} isForDownload */
  const save = async (isForDownload) => {
    const [name, wasWarned] = [saveName.value.trim(), isTaken()];
    try {
      saves = await savesNow(name);
    } catch (error) {
      if (!(error instanceof Refusal)) return holdBack(say("page-unsaved-offline"));
      return holdBack(error.isGameGone ? say("page-unsaved-gone") : error.message);
    }
    if (!saveDialog.open) return;
    if (isTaken() && !wasWarned) return holdBack(say("page-just-taken"));
    saveDialog.close();
    perform({ input: `/save ${name}`.trim() }, (update) => isForDownload && !update.frame.error && downloadSave(name));
  };
  saveName.value = "";
  saveName.oninput = warn;
  warn();
  byId("save-confirm", HTMLElement).onclick = () => save(false);
  byId("save-download", HTMLElement).onclick = () => save(true);
  saveDialog.showModal();
}

/**
 * @param {Save[]} saves
 * @param {ShelvedGame[]} games
 */
export function askToLoad(saves, games) {
  const saved = saves.map(({ is_slot, name }) => {
    const label = is_slot ? say("page-slot", { slot: name.replace("#", "") }) : name;
    const copy = button(say("page-download"), () => downloadSave(name));
    copy.ariaLabel = say("page-download-save", { name: label });
    return make("div", "save", [button(label, () => load({ input: `/load ${name}` })), copy]);
  });
  const none = make("p", "hint", [say("page-no-saves")]);
  refill(byId("saves", HTMLElement), saves.length > 0 ? saved : [none], loadDialog);
  const shelved = games.map(({ id, description }) => button(description, () => load({ switch: id })));
  refill(byId("games", HTMLElement), shelved, loadDialog);
  byId("shelf", HTMLElement).hidden = games.length === 0;
  loadDialog.showModal();
}

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) => Object.assign(make("button", "", [label]), { onclick });

/** @param {Action} action */
function load(action) {
  loadDialog.close();
  perform(action);
}

/** @param {string} name */
async function downloadSave(name) {
  try {
    const file = await saveFile(name);
    download(file, file.name);
  } catch (error) {
    loadDialog.close();
    remark({ type: "error", text: error instanceof Refusal ? error.message : say("page-not-answering") });
  }
}
