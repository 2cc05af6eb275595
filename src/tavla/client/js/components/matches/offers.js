// The player's offers and the challenges to her, for as long as the page lives. It makes and answers
// them, and takes her to the table when one of hers is accepted. Each change sends an `offers` event.

import { refusalOf } from "../../model/refusal.js";
import { renewal } from "../../model/renewal.js";
import { request } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { replaceWith } from "../../ui/address.js";
import { sounds } from "../../ui/sound.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { me, requirePlayer } from "../players/me.js";
import { offerPush } from "../players/offer-push.js";
import { isLooking, mayBeTakenAway } from "./interruption.js";
import { announceChange, BRIEF, dismiss, dismissOutage, tell } from "./offer-notices.js";
import { clockNews, mayLeaveForAnother, running } from "./running-clocks.js";
import { goToTable } from "./start-match.js";
import { quickTerms } from "./terms.js";

// Notes in the tab's own storage, so that of all her tabs only this one acts, also after a reload.
/** Before the ID of an offer that this tab has made. */
const MADE_HERE = "tavla.offer.";
/** Those of them that were live and open at the last news. */
const WAITED_FOR = "tavla.offers";
/** Before the ID of an offer's table: the address from which this tab went there. */
const CAME_FROM = "tavla.came-from.";

/** @param {Offer} offer */
export const isOwn = ({ maker }) => maker.id === me?.id;

/** @param {Offer} offer */
const isMadeHere = ({ id }) => !!readNote(MADE_HERE + id);

/** @param {Offer} offer */
const isAtItsTable = ({ table }) => location.hash === `#/table/${table}`;

/** Whether its maker did not come to a Quick game's table in time. @param {Offer} offer */
const wasLate = ({ missed_by, maker }) => missed_by.includes(maker.id);

/** @param {Offer} offer @returns {Schemas["NewOffer"]} */
const termsOf = ({ length, rated, hit_and_run, clock, quick, opponent }) => ({
  length,
  rated,
  hit_and_run,
  clock,
  quick,
  opponent: opponent?.name,
});

/** Withdraw an offer, decline a challenge, or put an answer away. @param {Offer} offer */
const end = ({ id }) =>
  request("DELETE /api/v1/lobby/offers/{offer_id}", { path: { offer_id: id } });

/** @param {string} table */
function sitDownAt(table) {
  keepNote(CAME_FROM + table, location.hash || "#/");
  return goToTable(table);
}

/** @param {() => Promise<unknown>} work */
function reporting(work) {
  dismiss(BRIEF);
  return work().catch(report);
}

/** @param {unknown} error */
const report = (error) => tell({ id: BRIEF, refusal: refusalOf(error) });

class Offers {
  /** @type {Offer[]} */
  #all = [];
  /** The IDs of those whose end she has been told of. @type {Set<string>} */
  #told = new Set();
  #isStarted = false;
  /** @type {string | undefined} */
  #playerId;
  /** What the server was last told. @type {boolean | undefined} */
  #isLooking;
  /** Whether those have come since the page was last hidden or shown, and so can be acted on. */
  #isFresh = false;
  #renewFollowing = renewal();

  /** The open challenges to her. */
  get challenges() {
    return this.#all.filter((offer) => !isOwn(offer) && offer.state === "open");
  }

  /** Her own open offers. */
  get waiting() {
    return this.#all.filter((offer) => isOwn(offer) && offer.state === "open");
  }

  /** Her offers of a live match that have been taken, and at whose tables she has yet to sit down. */
  get ready() {
    return this.#all.filter((offer) => isOwn(offer) && offer.state === "taken" && !offer.slow);
  }

  /** From now on the server also knows whether she is looking. */
  start() {
    if (this.#isStarted) return;
    [this.#isStarted, this.#playerId] = [true, me?.id];
    document.addEventListener("visibilitychange", () => this.#follow());
    addEventListener("hashchange", () => this.#follow());
    addEventListener("me", () => this.#forgetAnother());
    clockNews.addEventListener("running", () => this.#followAnswers());
    this.#follow();
  }

  /**
   * Says whether it was made. A refusal is thrown, for the form that asked.
   * @param {Schemas["NewOffer"]} body
   */
  async offer(body) {
    if (!body.slow && !(await mayLeaveForAnother())) return false;
    dismiss(); // they would stand before the new offer
    await this.#send(body);
    return true;
  }

  /** Look for a Quick game of the kind that the settings have, and no longer for the other kind. */
  quickGame = () =>
    reporting(async () => {
      if (!(await mayLeaveForAnother())) return;
      dismiss();
      const terms = quickTerms();
      for (const offer of this.waiting)
        if (offer.quick && !offer.clock !== !terms.clock) await end(offer);
      await this.#send({ ...terms, quick: true });
    });

  /** Make an offer again that has ended. @param {Offer} offer */
  repeat = (offer) => reporting(() => this.offer(termsOf(offer)));

  /** Put the same challenge for a slow table in its place. @param {Offer} offer */
  makeSlow = (offer) =>
    reporting(async () => {
      await this.#send({ ...termsOf(offer), clock: null, slow: true });
      tell({ id: BRIEF, key: "offers.made_slow" });
    });

  /** @param {Offer} offer */
  accept = ({ id }) =>
    reporting(async () => {
      if (!(await requirePlayer()) || !(await mayLeaveForAnother())) return;
      const path = { offer_id: id };
      const table = await request("POST /api/v1/lobby/offers/{offer_id}/accept", { path });
      await sitDownAt(table.id);
    });

  /** Withdraw an offer, or decline a challenge. @param {Offer} offer */
  remove = (offer) => reporting(() => end(offer));

  /** Go to the table of an offer that is ready. @param {Offer} offer */
  join = async ({ table }) => {
    if (table && (await mayLeaveForAnother(table))) await sitDownAt(table);
  };

  /** They were another player's. */
  #forgetAnother() {
    if (this.#playerId === me?.id) return;
    [this.#playerId, this.#all] = [me?.id, []];
    dismiss();
  }

  #follow() {
    if (this.#isLooking === isLooking()) return;
    [this.#isLooking, this.#isFresh] = [isLooking(), false];
    let isFirst = false;
    /** @param {Schemas["YoursMessage"]} message */
    const yours = ({ offers }) => {
      this.#all = offers;
      if (isFirst) this.#tellOfLapsed();
      [isFirst, this.#isFresh] = [false, true];
      this.#followAnswers();
    };
    const subject = { topic: /** @type {const} */ ("yours"), hidden: !this.#isLooking };
    news.follow(subject, this.#renewFollowing(), { yours }, (online) => {
      isFirst = online;
      if (online) dismissOutage();
    });
  }

  /** @param {Schemas["NewOffer"]} body */
  async #send(body) {
    this.start();
    const offer = await request("POST /api/v1/lobby/offers", { body });
    if (offer.table) return sitDownAt(offer.table);
    keepNote(MADE_HERE + offer.id, "yes");
    if (offer.slow) offerPush("challenge");
    this.#followAnswers(); // the news may have been quicker than this reply
  }

  /** Offers end some minutes after her last connection, as on a phone that is locked. */
  #tellOfLapsed() {
    /** @type {Offer[]} */
    const waitedFor = JSON.parse(readNote(WAITED_FOR) ?? "[]");
    for (const offer of waitedFor.filter(isOwn)) {
      if (this.#all.some(({ id }) => id === offer.id)) continue;
      const key = `offers.lapsed_${offer.opponent ? "challenge" : "search"}`;
      tell({ id: offer.id, key, offer, canRepeat: true });
    }
  }

  #followAnswers() {
    if (!this.#isFresh) return;
    const waitedFor = this.waiting.filter((offer) => isMadeHere(offer) && !offer.slow);
    keepNote(WAITED_FOR, JSON.stringify(waitedFor));
    for (const offer of this.#all.filter((one) => isOwn(one) && !this.#told.has(one.id))) {
      if (offer.missed_by.length) this.#leaveCalledOff(offer);
      if (this.#isLooking) this.#followAnswer(offer); // or it waits for a page that she sees
    }
    announceChange();
  }

  /** @param {Offer} offer */
  #followAnswer(offer) {
    if (offer.state === "declined") this.#tellOnce({ key: "offers.declined" }, offer);
    else if (wasLate(offer)) this.#tellOnce({ key: "offers.you_missed", canRepeat: true }, offer);
    else if (offer.state === "taken" && offer.table && isMadeHere(offer) && running) {
      keepNote(MADE_HERE + offer.id, null); // now or never: later it would come as a surprise
      if (offer.slow || isAtItsTable(offer) || !mayBeTakenAway()) return;
      sounds.call(); // she may have put the phone down
      sitDownAt(offer.table);
    }
  }

  /** If this tab went to a Quick game's table to which one of the two has not come. @param {Offer} offer */
  #leaveCalledOff(offer) {
    const cameFrom = readNote(CAME_FROM + offer.table) ?? (isAtItsTable(offer) && "#/lobby");
    if (!cameFrom) return;
    keepNote(CAME_FROM + offer.table, null);
    if (isAtItsTable(offer)) replaceWith(cameFrom);
    if (wasLate(offer)) return;
    this.#tellOnce({ id: BRIEF, key: "offers.other_missed" }, offer);
    this.#send(termsOf(offer)).catch(report);
  }

  /**
   * The server keeps an answer until one of her pages has shown it.
   * @param {Partial<import("./offer-notices.js").OfferNotice>} notice @param {Offer} offer
   */
  #tellOnce(notice, offer) {
    this.#told.add(offer.id);
    tell({ id: offer.id, offer, ...notice });
    end(offer).catch(refusalOf);
  }
}

export const offers = new Offers();
