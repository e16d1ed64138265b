// The story's tune, if its file is there.

import { asset } from "./api.js";
import { byId, make } from "./dom.js";
import { setSetting, setting } from "./settings.js";

const button = byId("sound", HTMLButtonElement);
const audio = document.body.appendChild(Object.assign(make("audio", ""), { loop: true }));
/** @type {string | null} */
let current = null;

button.addEventListener("click", () => setSetting("music", isWanted() ? "off" : "on"));
// Browsers let sound begin only once the player has touched the page.
for (const event of ["click", "keydown"]) document.addEventListener(event, playIfWanted);

/**
 * A tune that is playing does not start again.
 * @param {string | null} tune
 */
export async function playMusic(tune) {
  if (tune === current) return;
  current = tune;
  URL.revokeObjectURL(audio.src);
  audio.removeAttribute("src");
  audio.load();
  const file = tune === null ? null : await asset("music", tune);
  if (!file || tune !== current) return;
  // From memory it can loop, which from the server would take range requests.
  audio.src = URL.createObjectURL(file);
  button.hidden = false;
  playIfWanted();
}

const isWanted = () => setting("music") === "on";

function playIfWanted() {
  button.ariaPressed = String(isWanted());
  if (!isWanted()) audio.pause();
  // A refusal to play, or a broken file, means silence.
  else if (audio.src && audio.paused) audio.play().catch(() => {});
}
