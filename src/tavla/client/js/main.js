// Starts the client.

import { followAddress, showScreen } from "./app/router.js";
import { defineMaterials } from "./board/materials.js";
import { acceptDroppedFiles } from "./features/review/import-screen.js";
import { request } from "./net/http.js";
import { settings } from "./ui/settings.js";
import { ignoreSlips } from "./ui/slips.js";
import { loadLanguage } from "./ui/text.js";

async function applySettings() {
  const { dataset } = document.documentElement;
  dataset.theme = settings.theme;
  dataset.speed = settings.speed;
  if (await loadLanguage()) {
    showScreen();
    dispatchEvent(new Event("translated"));
  }
}

ignoreSlips();
document.body.append(defineMaterials());
await request("POST /api/visitor", {});
await applySettings();
acceptDroppedFiles();
addEventListener("settings", applySettings);
addEventListener("hashchange", followAddress);
