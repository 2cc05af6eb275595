// The form for an offer to anyone, or for a challenge to one player.

import { lengthField, paceFields, settingToggle } from "../../components/matches/match-fields.js";
import { offers } from "../../components/matches/offers.js";
import { chosenTerms } from "../../components/matches/terms.js";
import { Notice } from "../../components/page/notice.js";
import { requirePlayer } from "../../components/players/me.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, button, field, form, openDialog, toggle } from "../../ui/widgets.js";

let rated = true;

/** @param {AbortSignal} signal @param {string} [name] makes it a challenge; it may be empty */
export async function openOfferDialog(signal, name) {
  if (!(await requirePlayer()) || signal.aborted) return;
  const isChallenge = name !== undefined;
  const notice = new Notice();
  const opponent = html("input", { type: "text", value: name ?? "", spellcheck: "false" });
  const send = () =>
    offers
      .offer({ ...chosenTerms(), rated, opponent: isChallenge ? opponent.value : null })
      .then((isMade) => isMade && dialog.close(), notice.catch);
  const sender = button(t(isChallenge ? "lobby.challenge" : "lobby.offer"), send, "primary");
  const { clock, slow } = paceFields();
  const fields = form(
    "",
    isChallenge && field(t("lobby.opponent"), opponent),
    lengthField(),
    clock,
    html(
      "div",
      {},
      toggle(t("lobby.rated_option"), rated, (on) => {
        rated = on;
      }),
      slow,
      settingToggle(t("setup.hit_and_run"), "hitAndRun"),
    ),
    notice.element,
    sender,
    aside(t("lobby.offer_detail")),
  );
  const dialog = openDialog(t(isChallenge ? "lobby.by_name" : "lobby.make_offer"), fields);
  (name === "" ? opponent : sender).focus({ preventScroll: true });
}
