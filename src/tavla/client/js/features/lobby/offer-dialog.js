// The form for an offer to anyone, or for a challenge to one player.

import { lengthField, paceFields, settingToggle } from "../../components/matches/match-fields.js";
import { offers } from "../../components/matches/offers.js";
import { chosenTerms } from "../../components/matches/terms.js";
import { Notice } from "../../components/page/notice.js";
import { me, requirePlayer } from "../../components/players/me.js";
import { NameSearch } from "../../components/players/name-search.js";
import { marked } from "../../ui/bot-mark.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, button, form, openDialog, toggle, whileOpen } from "../../ui/widgets.js";

/** @import { Lobby } from "./presence.js" */

let rated = true;

/**
 * The opponent's name, over a line that says where she is. The line always takes its room, so that
 * the form does not move as she comes and goes.
 * @param {Lobby["presence"]} presence @param {AbortSignal} signal @param {Player} [player]
 */
function opponentField(presence, signal, player) {
  const line = html("small", { class: "whereabouts", role: "status" });
  function draw() {
    const place = player && presence.whereIs(player);
    const key = place === "away" && !chosenTerms().slow ? "lobby.try_slow" : `offers.${place}`;
    fill(line, marked(place ? t(key) : "", player?.bot));
  }
  /** @param {Player} [found] */
  function named(found) {
    player = found;
    draw();
  }
  const [label, value] = [t("lobby.opponent"), player?.name];
  const search = new NameSearch({ label, signal, value, without: [me?.id], named });
  presence.addEventListener("change", draw, { signal });
  addEventListener("settings", draw, { signal });
  draw();
  return { search, line };
}

/** @param {Lobby} lobby @param {Player | null} [player] makes it a challenge; with null she types the name */
export async function openOfferDialog({ signal, presence }, player) {
  if (!(await requirePlayer()) || signal.aborted) return;
  const isChallenge = player !== undefined;
  const [notice, open] = [new Notice(), new AbortController()];
  const opponent = isChallenge ? opponentField(presence, open.signal, player ?? undefined) : null;
  async function send() {
    const terms = { ...chosenTerms(), rated, opponent: opponent?.search.value };
    if (!(await offers.offer(terms))) return;
    dialog.close();
    if (terms.slow) scrollTo(0, 0); // where the offer now waits
  }
  const sender = button(
    t(isChallenge ? "lobby.challenge" : "lobby.offer"),
    () => send().catch((error) => opponent?.search.explain(error) || notice.catch(error)),
    "primary",
  );
  const { clock, slow } = paceFields();
  const fields = form(
    "",
    opponent?.search.element,
    opponent?.line,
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
  whileOpen(dialog).addEventListener("abort", () => open.abort());
  (opponent && !player ? opponent.search.input : sender).focus({ preventScroll: true });
}
