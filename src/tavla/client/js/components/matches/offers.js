// The player's offers and the challenges to her, for as long as the page lives. It makes and answers
// them, and takes her to the table when one of hers is accepted. Each change sends an `offers` event.

import { refusalOf } from "../../model/refusal.js";
import { renewal } from "../../model/renewal.js";
import { request } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { me, requirePlayer } from "../players/me.js";
import { offerPush } from "../players/offer-push.js";
import { mayBeTakenAway } from "./interruption.js";
import { mayLeaveForAnother } from "./running-clocks.js";
import { goToTable } from "./start-match.js";
import { quickTerms } from "./terms.js";

/**
 * What she is told until she dismisses it. It is kept untranslated, since the language can change.
 * @typedef {{id: string, refusal?: Refusal, key?: string, name?: string}} Notice
 */

const BRIEF_MILLISECONDS = 8000;
/** The one notice that goes by itself, and gives way to the next. */
const BRIEF = "brief";
// In the tab's own storage, so that only this tab goes to the table, also after a reload.
const MADE_HERE = "tavla.offer.";

/** @param {Offer} offer */
export const isOwn = ({ maker }) => maker.id === me?.id;

/** @param {Offer} offer */
const isMadeHere = ({ id }) => !!readNote(MADE_HERE + id);

/** @param {string} id */
const withdraw = (id) =>
  request("DELETE /api/v1/lobby/offers/{offer_id}", { path: { offer_id: id } });

class Offers {
  /** @type {Notice[]} */
  notices = [];
  /** @type {Offer[]} */
  #all = [];
  /** The IDs of the answers that she has been told of. @type {Set<string>} */
  #told = new Set();
  #briefTimer = 0;
  #isStarted = false;
  #renewFollowing = renewal();

  /** The open challenges to her. */
  get challenges() {
    return this.#all.filter((offer) => !isOwn(offer) && offer.state === "open");
  }

  /** Her own open offers. */
  get waiting() {
    return this.#all.filter((offer) => isOwn(offer) && offer.state === "open");
  }

  /** Her offers of a live match that have been taken, and to whose tables she has not yet gone. */
  get ready() {
    const isReady = (/** @type {Offer} */ { state, slow, table }) =>
      state === "taken" && !slow && location.hash !== `#/table/${table}`;
    return this.#all.filter((offer) => isOwn(offer) && isReady(offer));
  }

  /** From now on the server also knows whether she is looking. */
  start() {
    if (this.#isStarted) return;
    this.#isStarted = true;
    document.addEventListener("visibilitychange", () => this.#follow());
    addEventListener("hashchange", () => this.#changed());
    this.#follow();
  }

  /**
   * Says whether it was made. A refusal is thrown, for the form that asked.
   * @param {Schemas["NewOffer"]} body
   */
  async offer(body) {
    if (!body.slow && !(await mayLeaveForAnother())) return false;
    await this.#send(body);
    return true;
  }

  /** Look for a Quick game of the kind that the settings have, and no longer for the other kind. */
  quickGame = () =>
    this.#reporting(async () => {
      if (!(await requirePlayer()) || !(await mayLeaveForAnother())) return;
      const terms = quickTerms();
      for (const { id, quick, clock } of this.waiting)
        if (quick && !clock !== !terms.clock) await withdraw(id);
      await this.#send({ ...terms, quick: true });
    });

  /** @param {Offer} offer */
  accept = ({ id }) =>
    this.#reporting(async () => {
      if (!(await requirePlayer()) || !(await mayLeaveForAnother())) return;
      const path = { offer_id: id };
      const table = await request("POST /api/v1/lobby/offers/{offer_id}/accept", { path });
      await goToTable(table.id);
    });

  /** Withdraw an offer, or decline a challenge. @param {Offer} offer */
  remove = ({ id }) => this.#reporting(() => withdraw(id));

  /** Put the same challenge for a slow table in its place. @param {Offer} offer */
  makeSlow = ({ length, rated, hit_and_run, opponent }) =>
    this.#reporting(() =>
      this.#send({ length, rated, hit_and_run, slow: true, opponent: opponent?.name }),
    );

  /** Go to the table of an offer that is ready. @param {Offer} offer */
  join = async ({ table }) => {
    if (table && (await mayLeaveForAnother(table))) await goToTable(table);
  };

  /** @param {string} id a notice's */
  dismiss(id) {
    this.notices = this.notices.filter((notice) => notice.id !== id);
    this.#changed();
  }

  #changed() {
    dispatchEvent(new Event("offers"));
  }

  #follow() {
    /** @param {Schemas["YoursMessage"]} message */
    const yours = ({ offers }) => {
      this.#all = offers;
      this.#followAnswers();
    };
    news.follow({ topic: "yours", hidden: document.hidden }, this.#renewFollowing(), { yours });
  }

  /** @param {Schemas["NewOffer"]} body */
  async #send(body) {
    this.start();
    const offer = await request("POST /api/v1/lobby/offers", { body });
    if (offer.table) return goToTable(offer.table);
    keepNote(MADE_HERE + offer.id, "yes");
    if (offer.slow) offerPush("challenge");
    this.#followAnswers(); // the news may have been quicker than this reply
  }

  /** @param {() => Promise<unknown>} work */
  #reporting(work) {
    this.dismiss(BRIEF);
    return work().catch((error) => this.#tell({ id: BRIEF, refusal: refusalOf(error) }));
  }

  /** @param {Notice} notice */
  #tell(notice) {
    this.notices = [...this.notices.filter(({ id }) => id !== notice.id), notice];
    this.#changed();
    if (notice.id !== BRIEF) return;
    clearTimeout(this.#briefTimer);
    this.#briefTimer = setTimeout(() => this.dismiss(BRIEF), BRIEF_MILLISECONDS);
  }

  /** A hidden page leaves each answer for one that she sees. */
  #followAnswers() {
    for (const offer of document.hidden ? [] : this.#all.filter(isOwn)) {
      if (offer.state === "open") continue;
      const goes = isMadeHere(offer) && !offer.slow && mayBeTakenAway();
      keepNote(MADE_HERE + offer.id, null);
      if (offer.state === "taken" && offer.table && goes) goToTable(offer.table);
      if (offer.state === "declined") this.#tellDeclined(offer);
    }
    this.#changed();
  }

  /** The server keeps a refusal until a page has shown it. @param {Offer} offer */
  #tellDeclined({ id, opponent }) {
    if (this.#told.has(id)) return;
    this.#told.add(id);
    this.#tell({ id, key: "offers.declined", name: opponent?.name });
    withdraw(id).catch(refusalOf);
  }
}

export const offers = new Offers();
