// The form for a sheet's names, the length of its match, and its clock.

import { clockList, lengthList } from "../../components/matches/match-fields.js";
import { CLOCKS } from "../../components/matches/terms.js";
import { Notice } from "../../components/page/notice.js";
import { html } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, field, form } from "../../ui/widgets.js";
import { matchOf, scoreOf } from "./sheet.js";

/** @import { Sheet, Terms } from "./sheet.js" */

/** @param {Sheet | null} sheet @param {(terms: Terms) => void} accept */
export function termsForm(sheet, accept) {
  let length = sheet ? matchOf(sheet).length : settings.length;
  let timing = sheet?.clock?.setup ?? null;
  const inputs = (sheet?.names ?? [settings.firstName, settings.secondName]).map((value) =>
    html("input", { type: "text", maxlength: 30, autocomplete: "off", value }),
  );
  const notice = new Notice();
  function submit() {
    const score = sheet ? scoreOf(matchOf(sheet)) : [0, 0];
    if (Math.min(...score) >= length)
      return notice.show(t("score.too_short", { score: score.join("–") }));
    const names = inputs.map(({ value }) => value.replace(/\p{Cc}/gu, " ").trim());
    accept({ names, length, timing });
  }
  const clock = Object.keys(CLOCKS).find((name) => CLOCKS[name].delay === timing?.delay) ?? "";
  const namesAndLength = [
    ...inputs.map((input, player) => field(t("player.numbered", { number: player + 1 }), input)),
    lengthList(t("setup.length"), length, (chosen) => {
      length = chosen;
    }),
  ];
  // With its names swapped, a tournament's match would be sent in the wrong way round.
  const isFixed = !!sheet && !!matchOf(sheet).link;
  return form(
    isFixed ? "stack" : "score-terms",
    ...(isFixed ? [] : namesAndLength),
    clockList(t("setup.clock"), clock, (name) => {
      timing = CLOCKS[name] ?? null;
    }),
    notice.element,
    button(t(sheet ? "way.done" : "score.start"), submit, "primary"),
  );
}
