// The dialog in which the terms of Play are chosen. The settings keep each choice at once.

import { lengthField, paceFields, settingToggle } from "../../components/matches/match-fields.js";
import { me } from "../../components/players/me.js";
import { nameField } from "../../components/players/name-field.js";
import { fill, html } from "../../ui/dom.js";
import { changeSettings } from "../../ui/settings.js";
import { t } from "../../ui/text.js";
import { button, choice, openDialog, whileOpen } from "../../ui/widgets.js";
import { chosenOpponent, OPPONENTS } from "./chosen-setup.js";
import { levelChoice } from "./level-choice.js";

/** The fields and the toggles for the chosen kind of opponent. @param {HTMLElement} levels */
function options(levels) {
  const hitAndRun = settingToggle(t("setup.hit_and_run"), "hitAndRun");
  const length = lengthField();
  if (chosenOpponent() === "link") {
    const { clock, slow } = paceFields();
    clock.classList.add("wide");
    length.classList.toggle("wide", !!me);
    return [
      [!me && nameField(t("account.name"), "ownName"), length, clock],
      [slow, hitAndRun, settingToggle(t("setup.teaching"), "teaching")],
    ];
  }
  const toggles = [hitAndRun, settingToggle(t("setup.typed_dice"), "typedDice")];
  length.classList.add("wide");
  if (chosenOpponent() === "computer") return [[levels, length], toggles];
  const [first, second] = [1, 2].map((number) => t("player.numbered", { number }));
  return [[nameField(first, "firstName"), nameField(second, "secondName"), length], toggles];
}

/** @param {Host} host @param {() => void} play */
export function openTerms(host, play) {
  const [inputs, toggles] = [html("div", { class: "fields" }), html("div")];
  const draw = () => {
    const [fields, switches] = options(levels);
    fill(inputs, ...fields);
    fill(toggles, ...switches);
  };
  const textOf = (kind = "") => t(kind === "computer" ? "player.computer" : `setup.${kind}`);
  const chooser = choice(t("setup.opponent"), OPPONENTS, textOf, chosenOpponent(), (opponent) => {
    changeSettings({ opponent });
    draw();
  });
  const start = () => {
    dialog.close();
    play();
  };
  const footer = html("footer", {}, button(t("new_match.start"), start, "primary"));
  const dialog = openDialog(t("new_match.title"), chooser, inputs, toggles, footer);
  dialog.classList.add("new-match");
  const levels = levelChoice(host, whileOpen(dialog));
  draw();
}
