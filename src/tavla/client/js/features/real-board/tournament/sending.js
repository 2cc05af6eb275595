// Follows the pairing of the match that is being kept, and sends the score in as its result.

import { boardCall, putAway } from "../../../components/page/call-memory.js";
import { me } from "../../../components/players/me.js";
import { RefusalError, refusalOf } from "../../../model/refusal.js";
import { renewal } from "../../../model/renewal.js";
import { request, retryRequest } from "../../../net/backend.js";
import { news } from "../../../net/news.js";
import { refusalText, t } from "../../../ui/text.js";
import { leadsTo } from "../../../ui/widgets.js";
import { keptSheet } from "../kept.js";
import { matchOf, nameOn, scoreOf, winnerOf, withMatch } from "../sheet.js";
import { fitsLength, linked, stateOf, turned } from "./link.js";
import { askWhichPairing, fitting } from "./own-pairings.js";

/** @import { Link, Sheet } from "../sheet.js" */
/** @import { Advice } from "../sheet-view.js" */
/** @import { OwnPairing } from "./own-pairings.js" */

const CHANGED = { code: "pairing_changed", details: {}, message: "" };

export class Sending {
  /** What is being followed. */
  #subject = "";
  /** The tournament as it was last heard of. @type {{revision?: number, pairing?: Pairing | null, standings?: Standing[]}} */
  #known = {};
  /** @type {OwnPairing[]} */
  #own = [];
  /** Why the last press has failed, and for which score. @type {{refusal: Refusal, score: string} | undefined} */
  #failure;
  #isBusy = false;
  #renew;
  #keep;
  #redraw;

  /** @param {AbortSignal} signal @param {(sheet: Sheet) => void} keep @param {() => void} redraw */
  constructor(signal, keep, redraw) {
    this.#renew = renewal(signal);
    this.#keep = keep;
    this.#redraw = redraw;
    addEventListener("me", redraw, { signal });
  }

  /** @param {Sheet} sheet @returns {Advice} */
  adviceFor(sheet) {
    this.#follow(sheet);
    const { link } = matchOf(sheet);
    if (link) {
      const back = leadsTo(t("tournament.back"), `#/tournament/${link.tournament}`);
      const unlink = { label: t("sending.unlink"), run: () => this.#change({ link: undefined }) };
      return { ...this.#about(sheet, link), menu: [back, unlink] };
    }
    const pairings = fitting(sheet, this.#own);
    const run = () => askWhichPairing(sheet, pairings, (one, she) => this.#adopt(sheet, one, she));
    const command = { label: t("sending.to_tournament"), run };
    return pairings.length ? { command, isOptional: true } : {};
  }

  /** @param {Sheet} sheet @param {Link} link @returns {Advice} */
  #about(sheet, link) {
    const [match, pairing] = [matchOf(sheet), this.#known.pairing || undefined];
    const state = this.#stateOf(sheet, link);
    if (state === "playing") return {};
    const theirs = turned(pairing?.score ?? pairing?.report?.score ?? [0, 0], link, pairing);
    const result = `${nameOn(sheet, 0)} ${theirs.join("–")} ${nameOn(sheet, 1)}`;
    const length = pairing?.length ?? match.length;
    const detail = t(`sending.${state}`, { result, length });
    if (state === "ready" || state === "other_report") {
      const label = t("outcome.send", { score: scoreOf(match).join("–") });
      const command = { label, run: !this.#isBusy && (() => this.#send()) };
      const { refusal, score } = this.#failure ?? {};
      if (!refusal || refusal.code === "result_disputed" || score !== `${scoreOf(match)}`)
        return { detail, isWarning: state !== "ready", command };
      const reason = refusalText(refusal).replace(/\.$/, "");
      const key = refusal.code === "offline" ? "sending.offline" : "sending.refused";
      return { detail: t(key, { reason }), isWarning: true, command };
    }
    const command =
      state === "length" && fitsLength(match, length)
        ? { label: t("sending.play_to", { length }), run: () => this.#change({ length }) }
        : leadsTo(t("tournament.short"), `#/tournament/${link.tournament}`);
    return {
      detail,
      isWarning: state !== "sent" && state !== "counted",
      command,
      isOptional: true,
    };
  }

  /** @param {Sheet} sheet @param {Link} link */
  #stateOf(sheet, link) {
    const { pairing, standings } = this.#known;
    const own = standings?.find(({ player }) => player && player === me?.id);
    return stateOf(matchOf(sheet), link, pairing, own?.entrant);
  }

  /** @param {Parameters<typeof withMatch>[1]} changes */
  #change(changes) {
    const sheet = keptSheet();
    if (sheet) this.#keep(withMatch(sheet, changes));
  }

  /** Its pairing, or for a finished match without one, all of hers. @param {Sheet} sheet */
  #follow(sheet) {
    const match = matchOf(sheet);
    const { link } = match;
    const subject = link
      ? `${link.tournament}/${link.pairing}`
      : (winnerOf(match) >= 0 && me?.id) || "";
    if (subject === this.#subject) return;
    [this.#subject, this.#known, this.#own, this.#failure] = [subject, {}, [], undefined];
    const signal = this.#renew();
    if (!link) putAway(boardCall());
    if (link)
      news.onChange({ topic: "tournament", id: link.tournament }, signal, () =>
        this.#read(link, signal),
      );
    else if (subject)
      news.onChange({ topic: "pairings" }, signal, async () => {
        const pairings = await retryRequest("GET /api/pairings", {
          query: { every: true },
          signal,
        });
        if (!pairings) return;
        this.#own = pairings.filter((one) => "id" in one);
        this.#redraw();
      });
  }

  /** @param {Link} link @param {AbortSignal} signal */
  async #read(link, signal) {
    const after = this.#known.revision;
    const options = {
      path: { tournament_id: link.tournament },
      query: after ? { after } : {},
      signal,
    };
    const reply = await retryRequest("GET /api/tournaments/{tournament_id}", options, (refusal) => {
      if (refusal?.code !== "unknown_tournament") return;
      this.#known = { pairing: null };
      this.#redraw();
    });
    // A restore may have set it back, so only the reply to a press overtakes this one.
    if (reply && (after === this.#known.revision || reply.revision > (this.#known.revision ?? 0)))
      this.#hear(reply, link);
  }

  /** @param {Tournament | Schemas["TournamentChanges"]} reply @param {Link} link */
  #hear(reply, link) {
    const sheet = keptSheet();
    const match = sheet && matchOf(sheet);
    const now = match?.link;
    if (!sheet || now?.tournament !== reply.id || now.pairing !== link.pairing) return;
    const unchanged = "since" in reply ? this.#known.pairing : null;
    const pairing = reply.pairings.find(({ id }) => id === link.pairing) ?? unchanged;
    this.#known = { revision: reply.revision, pairing, standings: reply.standings };
    const isThere = ["sent", "counted"].includes(this.#stateOf(sheet, now));
    const delivered = isThere ? `${scoreOf(matchOf(sheet))}` : undefined;
    if (delivered === now.delivered) this.#redraw();
    else this.#change({ link: { ...now, delivered } });
  }

  /** What is known of the pairing has been shown to her, so its version is the one that she means. */
  async #send() {
    const sheet = keptSheet();
    const link = sheet && matchOf(sheet).link;
    if (!link) return;
    const [points, pairing] = [scoreOf(matchOf(sheet)), this.#known.pairing || undefined];
    const body = /** @type {const} */ ({
      kind: "score",
      pairing: link.pairing,
      version: (pairing ?? link).version,
      disputes: !!pairing?.report,
      score: turned(points, link, pairing),
    });
    [this.#isBusy, this.#failure] = [true, undefined];
    this.#redraw();
    try {
      const options = { path: { tournament_id: link.tournament }, body };
      const reply = await request("POST /api/tournaments/{tournament_id}/actions", options);
      if (reply.revision >= (this.#known.revision ?? 0)) this.#hear(reply, link);
    } catch (error) {
      this.#failure = { refusal: refusalOf(error), score: `${points}` };
    }
    this.#isBusy = false;
    this.#redraw();
  }

  /** @param {Sheet} sheet @param {OwnPairing} own @param {number} player she, on the sheet */
  async #adopt(sheet, own, player) {
    const path = { tournament_id: own.tournament };
    const view = await request("GET /api/v1/tournaments/{tournament_id}", { path });
    const pairing = view.pairings.find(
      ({ id, version }) => id === own.id && version === own.version,
    );
    const entry = view.standings.find((one) => one.player === me?.id);
    const side = entry && pairing ? pairing.entrants.indexOf(entry.entrant) : -1;
    if (!pairing || side < 0) throw new RefusalError(CHANGED);
    // A second press, or another tab, has been quicker.
    if (JSON.stringify(keptSheet()) !== JSON.stringify(sheet)) return;
    this.#keep(linked(sheet, view, pairing, player === 0 ? side : 1 - side));
    await this.#send();
  }
}
