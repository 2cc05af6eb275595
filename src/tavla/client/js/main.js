// Starts the client, and shows the screen that the address names.

import { request } from "./api.js";
import { defineMaterials } from "./board/materials.js";
import { homePage } from "./pages/home.js";
import { LessonScreen } from "./pages/lesson.js";
import { LESSONS } from "./pages/lessons.js";
import { rulesPage } from "./pages/rules.js";
import { settings } from "./settings.js";
import { EditorPage } from "./study/editor.js";
import { acceptDroppedFiles, importPage } from "./study/import.js";
import { PracticeScreen } from "./study/practice.js";
import { ReviewPage } from "./study/review.js";
import { reviewOf } from "./study/reviews.js";
import { TableScreen } from "./table/screen.js";
import { loadLanguage } from "./text.js";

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
