// The dialogs for saving, loading and appearance.

/** @import { Save } from "./types.js" */
import { byId, isComposing, make, refill } from "./dom.js";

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

/**
 * @param {Save[]} saves
 * @param {(line: string) => void} send
 */
export function askToSave(saves, send) {
  const hint = () => {
    const name = saveName.value.trim().toLowerCase().replace(/\s+/g, " ") || "default";
    const isTaken = saves.some((save) => !save.is_slot && save.name === name);
    byId("save-hint", HTMLElement).textContent = isTaken ? "This replaces the save of that name." : "";
  };
  saveName.value = "";
  saveName.oninput = hint;
  hint();
  byId("save-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    saveDialog.close();
    send(`/save ${saveName.value}`.trim());
  };
  saveDialog.showModal();
}

/**
 * @param {Save[]} saves
 * @param {(line: string) => void} send
 */
export function askToLoad(saves, send) {
  const buttons = saves.map(({ is_slot, name }) => {
    const button = make("button", "", [is_slot ? `Slot ${name}` : name]);
    button.addEventListener("click", () => {
      loadDialog.close();
      send(`/load ${name}`);
    });
    return button;
  });
  const none = make("p", "hint", ["Nothing is saved yet."]);
  refill(byId("saves", HTMLElement), saves.length > 0 ? buttons : [none], loadDialog);
  loadDialog.showModal();
}
