// Starts the client.

import { startAsVisitor } from "./app/identity.js";
import { followAddress, recolourScreen, translateScreen } from "./app/router.js";
import { defineMaterials } from "./board/materials.js";
import { Notice } from "./components/notice.js";
import { acceptDroppedFiles } from "./features/study/uploads.js";
import { settings } from "./ui/settings.js";
import { ignoreSlips } from "./ui/slips.js";
import { loadLanguage } from "./ui/text.js";

let { colour } = settings;

function applyLooks() {
  const { dataset } = document.documentElement;
  dataset.theme = settings.theme;
  dataset.speed = settings.speed;
}

async function applySettings() {
  applyLooks();
  if (colour !== settings.colour) recolourScreen();
  colour = settings.colour;
  if (await loadLanguage((detail) => dispatchEvent(new CustomEvent("untranslated", { detail })))) {
    translateScreen();
    dispatchEvent(new Event("translated"));
  }
}

ignoreSlips();
applyLooks();
document.body.append(defineMaterials());
const notice = new Notice();
document.getElementById("screen")?.append(notice.element);
// Until the catalogue has come, there is only the English of the refusal itself.
if (await loadLanguage((refusal) => notice.show(refusal?.message))) {
  await startAsVisitor(notice.report);
  acceptDroppedFiles();
  addEventListener("settings", applySettings);
  addEventListener("hashchange", followAddress);
}
