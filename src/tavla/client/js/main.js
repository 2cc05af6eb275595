// Starts the client.

import { followAddress, recolourScreen, translateScreen } from "./app/router.js";
import { defineMaterials } from "./board/materials.js";
import { arrive } from "./components/me.js";
import { Notice } from "./components/notice.js";
import { acceptDroppedFiles } from "./features/review/import-screen.js";
import { html } from "./ui/dom.js";
import { settings } from "./ui/settings.js";
import { ignoreSlips } from "./ui/slips.js";
import { loadLanguage, t } from "./ui/text.js";
import { openDialog } from "./ui/widgets.js";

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
  const news = await arrive(notice.report);
  followAddress();
  if (news) openDialog(t(`account.${news}`), html("p", {}, t(`account.${news}_detail`)));
  acceptDroppedFiles();
  addEventListener("settings", applySettings);
  addEventListener("hashchange", followAddress);
}
