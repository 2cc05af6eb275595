// A screen's part in the lobby. It makes and answers offers, and takes the player to the
// table when one of hers is accepted.

import { refusalOf } from "../../model/refusal.js";
import { request } from "../../net/backend.js";
import { news } from "../../net/news.js";
import { settings } from "../../ui/settings.js";
import { keepNote, readNote } from "../../ui/storage.js";
import { t } from "../../ui/text.js";
import { Notice } from "../page/notice.js";
import { me, requirePlayer } from "../players/me.js";
import { goToTable, startMatch } from "./start-match.js";
import { CLOCKS } from "./terms.js";

/** One kind of match for all, so that any two who ask are paired. */
export const QUICK_GAME = { length: 3, rated: true, clock: CLOCKS.normal };

const NOTICE_MILLISECONDS = 8000;
const LOBBY_SCREENS = /^(#\/?)?$|^#\/lobby/;
// In the tab's own storage, so that an offer which is taken during a reload is followed too.
const MADE_HERE = "tavla.offer.";

export class LobbyClient {
  notice = new Notice();
  #host;
  #brief;
  #noticeTimer = 0;
  /** The player's offers, and the challenges to her. @type {Offer[]} */
  #yours = [];
  /** The IDs of her offers that this screen has seen open. @type {Set<string>} */
  #seenOpen = new Set();

  /**
   * @param {AbortSignal} signal @param {Host} host
   * @param {{brief: boolean}} options a brief one gets no lists, and does not go to a slow table
   */
  constructor(signal, host, { brief }) {
    this.signal = signal;
    signal.addEventListener("abort", () => this.#leave());
    this.#host = host;
    this.#brief = brief;
    this.notice.element.classList.add("lobby-notice");
  }

  /** @param {Handlers} handlers @param {(online: boolean) => void} [onConnection] */
  open(handlers, onConnection) {
    /** @param {Schemas["YoursMessage"]} message */
    const yours = (message) => {
      this.#yours = message.offers;
      handlers.yours?.(message);
      this.#followAnswers();
    };
    const topic = this.#brief ? "lobby_brief" : "lobby";
    news.follow({ topic }, this.signal, { ...handlers, yours }, onConnection);
  }

  /** Away from the lobby nobody would take her to the table, so her live offers end at once. */
  #leave() {
    if (LOBBY_SCREENS.test(location.hash)) return;
    for (const { id } of this.#liveOffers().filter(isMadeHere)) withdraw(id).catch(refusalOf);
  }

  /** A refusal is thrown, for the form that asked. @param {Schemas["NewOffer"]} body */
  async offer(body) {
    const offer = await request("POST /api/v1/lobby/offers", { body });
    if (offer.table) return this.#goTo(offer.table);
    keepNote(MADE_HERE + offer.id, "yes");
    this.#followAnswers(); // the news may have been quicker than this reply
  }

  quickGame = () =>
    this.#reporting(async () => {
      if (await requirePlayer()) await this.offer({ ...QUICK_GAME, quick: true });
    });

  /** @param {Offer} offer */
  accept = ({ id }) =>
    this.#reporting(async () => {
      if (!(await requirePlayer())) return;
      const path = { offer_id: id };
      const table = await request("POST /api/v1/lobby/offers/{offer_id}/accept", { path });
      await this.#goTo(table.id);
    });

  /** Withdraw an offer, or decline a challenge. @param {Offer} offer */
  remove = ({ id }) => this.#reporting(() => withdraw(id));

  /** If an offer has just been taken, that match comes first. */
  playComputer = () =>
    this.#reporting(async () => {
      const offers = this.#liveOffers();
      await Promise.all(offers.map(({ id }) => withdraw(id)));
      const { length, hit_and_run } = offers[0] ?? { length: settings.length };
      await startMatch(
        this.#host,
        { seats: [{}, { level: settings.level }], length, hit_and_run },
        this.signal,
      );
    });

  /** Show a message for a while. @param {string | Refusal} message */
  tell(message) {
    clearTimeout(this.#noticeTimer);
    if (typeof message === "string") this.notice.show(message);
    else this.notice.report(message);
    this.#noticeTimer = setTimeout(() => this.notice.show(), NOTICE_MILLISECONDS);
  }

  /** @param {() => Promise<unknown>} work */
  #reporting(work) {
    this.notice.show();
    return work().catch((error) => this.tell(refusalOf(error)));
  }

  /** @param {string} table */
  async #goTo(table) {
    if (!this.signal.aborted) await goToTable(table);
  }

  #liveOffers() {
    return this.#yours.filter((offer) => isOwn(offer) && offer.state === "open" && !offer.slow);
  }

  #followAnswers() {
    for (const offer of this.#yours.filter(isOwn)) {
      if (offer.state === "open") {
        this.#seenOpen.add(offer.id);
        continue;
      }
      const watched = this.#seenOpen.delete(offer.id) && !document.hidden;
      if (!(watched || isMadeHere(offer))) continue;
      keepNote(MADE_HERE + offer.id, null);
      if (!offer.table) this.tell(t("lobby.declined", { name: offer.opponent?.name }));
      else if (!(offer.slow && this.#brief)) this.#goTo(offer.table);
    }
  }
}

/** @param {Offer} offer */
export const isOwn = ({ maker }) => maker.id === me?.id;

/** @param {Offer} offer */
const isMadeHere = ({ id }) => !!readNote(MADE_HERE + id);

/** @param {string} id */
const withdraw = (id) =>
  request("DELETE /api/v1/lobby/offers/{offer_id}", { path: { offer_id: id } });
