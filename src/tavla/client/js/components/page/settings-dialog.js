// The settings dialog.

import { html } from "../../ui/dom.js";
import { changeSettings, settings } from "../../ui/settings.js";
import { LANGUAGES, t } from "../../ui/text.js";
import { turkishVoice } from "../../ui/voice.js";
import { choice, openDialog, toggle, whileOpen } from "../../ui/widgets.js";
import { boardWayChoice } from "./board-way.js";
import { Notice } from "./notice.js";

const CHOICES = /** @type {const} */ ([
  ["theme", ["auto", "light", "dark"]],
  ["finish", ["walnut", "felt", "tile"]],
  ["speed", ["slow", "normal", "fast", "instant"]],
]);
const TOGGLES = /** @type {const} */ ([
  "numbers",
  "pips",
  "sound",
  "callRolls",
  "noConfirm",
  "autoRoll",
  "autoForced",
  "autoBearOff",
]);
const TUTORING = new Map(Object.entries({ level: null, always: true, never: false }));

/** @param {(typeof TOGGLES)[number]} name */
const labelOf = (name) =>
  t(name === "callRolls" && !turkishVoice() ? "settings.no_voice" : `settings.${name}`);

export function openSettings() {
  const nameOf = (code = "") => LANGUAGES[code] ?? t("settings.auto");
  const notice = new Notice();
  const dialog = openDialog(
    t("settings.title"),
    choice(
      t("settings.language"),
      ["auto", ...Object.keys(LANGUAGES)],
      nameOf,
      settings.language,
      (language) => changeSettings({ language }),
    ),
    notice.element,
    ...CHOICES.map(([name, values]) =>
      choice(
        t(`settings.${name}`),
        values,
        (/** @type {string} */ value) => t(`settings.${value}`),
        settings[name],
        (value) => changeSettings({ [name]: value }),
      ),
    ),
    boardWayChoice(),
    choice(
      t("settings.tutor"),
      [...TUTORING.keys()],
      (when) => t(`settings.tutor.${when}`),
      [...TUTORING].find(([, tutor]) => tutor === settings.tutor)?.[0] ?? "level",
      (when) => changeSettings({ tutor: TUTORING.get(when) }),
    ),
    html(
      "div",
      {},
      ...TOGGLES.map((name) =>
        toggle(labelOf(name), settings[name], (on) => changeSettings({ [name]: on })),
      ),
    ),
  );
  const reopen = () => {
    dialog.close();
    dialog.remove(); // closing alone would leave two for a moment
    openSettings();
  };
  const signal = whileOpen(dialog);
  /** @param {CustomEventInit<Refusal | null>} event */
  const report = ({ detail }) => notice.report(detail ?? undefined);
  addEventListener("translated", reopen, { signal, once: true });
  addEventListener("untranslated", report, { signal });
}
