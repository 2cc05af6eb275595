// Starts the client, and shows the screen that the address names.

import { defineMaterials } from "./board/materials.js";
import { EditorPage } from "./features/editor/screen.js";
import { homePage } from "./features/home/screen.js";
import { LessonScreen } from "./features/learn/lesson-screen.js";
import { LESSONS } from "./features/learn/lessons.js";
import { rulesPage } from "./features/learn/rules-screen.js";
import { PracticeScreen } from "./features/practice/screen.js";
import { acceptDroppedFiles, importPage } from "./features/review/import-screen.js";
import { ReviewPage } from "./features/review/screen.js";
import { reviewOf } from "./features/review/state.js";
import { TableScreen } from "./features/table/screen.js";
import { request } from "./net/http.js";
import { settings } from "./ui/settings.js";
import { loadLanguage } from "./ui/text.js";

/** @type {Page | undefined} */
let page;

/** @returns {Page} */
function pageAtAddress() {
  const [, name, argument, detail] = location.hash.split("/");
  if (name === "table" && /^\w+$/.test(argument ?? "")) return new TableScreen(argument, detail);
  if (name === "position") return new EditorPage(argument ?? "");
  if (name === "review" || name === "practise") {
    const review = reviewOf(argument, detail);
    if (!review) return importPage();
    return name === "practise" && review.done ? new PracticeScreen(review) : new ReviewPage(review);
  }
  if (name === "rules") return rulesPage();
  if (name !== "learn") return homePage();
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
