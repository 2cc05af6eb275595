// Starts the client, and shows the screen that the address names.

import { defineMaterials } from "./board/materials.js";
import { EditorScreen } from "./features/editor/screen.js";
import { homeScreen } from "./features/home/screen.js";
import { LessonScreen } from "./features/learn/lesson-screen.js";
import { LESSONS } from "./features/learn/lessons.js";
import { rulesScreen } from "./features/learn/rules-screen.js";
import { PracticeScreen } from "./features/practice/screen.js";
import { acceptDroppedFiles, importScreen } from "./features/review/import-screen.js";
import { ReviewScreen } from "./features/review/screen.js";
import { reviewOf } from "./features/review/state.js";
import { TableScreen } from "./features/table/screen.js";
import { request } from "./net/http.js";
import { settings } from "./ui/settings.js";
import { loadLanguage } from "./ui/text.js";

/** @type {AppScreen | undefined} */
let page;

/** @returns {AppScreen} */
function pageAtAddress() {
  const [, name, argument, detail] = location.hash.split("/");
  if (name === "table" && /^\w+$/.test(argument ?? "")) return new TableScreen(argument, detail);
  if (name === "position") return new EditorScreen(argument ?? "");
  if (name === "review" || name === "practise") {
    const review = reviewOf(argument, detail);
    if (!review) return importScreen();
    return name === "practise" && review.done
      ? new PracticeScreen(review)
      : new ReviewScreen(review);
  }
  if (name === "rules") return rulesScreen();
  if (name !== "learn") return homeScreen();
  return new LessonScreen(LESSONS.find(({ id }) => id === argument) ?? LESSONS[0]);
}

function show() {
  page?.close?.();
  page = pageAtAddress();
  document.getElementById("screen")?.replaceChildren(page.element);
}

async function applySettings() {
  const { dataset } = document.documentElement;
  dataset.theme = settings.theme;
  dataset.speed = settings.speed;
  if (await loadLanguage()) {
    show();
    dispatchEvent(new Event("translated"));
  }
}

document.body.append(defineMaterials());
await request("POST", "api/visitor");
await applySettings();
acceptDroppedFiles();
addEventListener("settings", applySettings);
addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  show();
  scrollTo(0, 0);
});
