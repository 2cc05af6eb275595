// Starts the client.

import { startAsVisitor } from "./app/identity.js";
import { keepServersPage, loadOffline, offline } from "./app/offline.js";
import { followAddress, recolourScreen, startRouting, translateScreen } from "./app/router.js";
import { defineMaterials } from "./board/materials.js";
import { Notice } from "./components/page/notice.js";
import { acceptDroppedFiles } from "./features/study/uploads.js";
import { isOutdated } from "./net/version.js";
import { watchAddress } from "./ui/address.js";
import { restoreSettings, settings } from "./ui/settings.js";
import { ignoreSlips } from "./ui/slips.js";
import { loadLanguage } from "./ui/text.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyLooks() {
  const { dataset } = document.documentElement;
  const automatic = prefersDark.matches ? "dark" : "light";
  dataset.theme = settings.theme === "auto" ? automatic : settings.theme;
  dataset.speed = settings.speed;
}

/** @param {Refusal} [detail] */
function reportUntranslated(detail) {
  if (detail && isOutdated)
    location.reload(); // this version's texts are gone
  else dispatchEvent(new CustomEvent("untranslated", { detail }));
}

async function applySettings() {
  applyLooks();
  if (colour !== settings.colour) recolourScreen();
  colour = settings.colour;
  if (await loadLanguage(reportUntranslated)) {
    translateScreen();
    dispatchEvent(new Event("translated"));
    keepServersPage();
  }
}

/** After Keep on this device. */
async function startKeeping() {
  await loadOffline();
  translateScreen();
  keepServersPage();
  offline?.start();
}

const isTooOld = document.documentElement.matches(".too-old"); // says check-browser.js
const loadingOffline = isTooOld || loadOffline();
ignoreSlips();
applyLooks();
await restoreSettings();
let { colour } = settings;
applyLooks();
prefersDark.addEventListener("change", applyLooks);
document.body.append(defineMaterials());
const notice = new Notice();
document.getElementById("screen")?.append(notice.element);
// Until the catalogue has come, there is only the English of the refusal itself.
if (!isTooOld && (await loadLanguage((refusal) => notice.show(refusal?.message)))) {
  await loadingOffline;
  addEventListener("settings", applySettings);
  watchAddress(followAddress);
  if (offline?.unable) startRouting();
  else {
    await startAsVisitor();
    acceptDroppedFiles();
    keepServersPage();
    offline?.start();
    addEventListener("keep", startKeeping);
  }
}
