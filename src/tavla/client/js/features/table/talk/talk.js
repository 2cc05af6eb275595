// What has been said at a table, what of it is new to this player, and whether she listens.

import { isBlocked } from "../../../components/players/blocks.js";
import { renewal } from "../../../model/renewal.js";
import { retry } from "../../../model/retry.js";
import { changeSettings, settings } from "../../../ui/settings.js";
import { t } from "../../../ui/text.js";
import { printable } from "../../../ui/user-text.js";

/** @import { TableController } from "../controller.js" */
/** @typedef {Schemas["RemarkView"]} Remark its `seat` is 0 for the visitor's own */
/** @typedef {Omit<Schemas["Remark"], "id">} Words */

const REMEMBERED = 200;
const ANSWER_MILLISECONDS = 10_000;

/** @param {Remark} remark */
export const remarkText = ({ phrase, text }) =>
  phrase ? t(`phrase.${phrase}`) : printable(text ?? "");

/** @param {"muted" | "remarksRead"} name a setting that is a list of words */
const listIn = (name) => settings[name].split(" ").filter(Boolean);

/** @param {"muted" | "remarksRead"} name @param {string[]} words */
const keepList = (name, words) => changeSettings({ [name]: words.slice(-REMEMBERED).join(" ") });

/** Plain HTTP has no `randomUUID`. */
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Talk {
  /** Absent until they are first loaded. @type {Remark[] | undefined} */
  #all;
  /** What was sent without an answer. @type {{id: string, words: Words} | undefined} */
  #unanswered;
  #renew;
  #table;
  #on;

  /**
   * @param {TableController} table
   * @param {{loaded: (news: Remark[]) => void, delivered: (words: Words) => void}} on
   */
  constructor(table, on) {
    this.#renew = renewal(table.area.signal);
    this.#table = table;
    this.#on = on;
  }

  /** The remarks to show, the oldest first. */
  get remarks() {
    const { listens } = this;
    return (this.#all ?? []).filter(({ seat }) => seat === 0 || listens);
  }

  /** The opponent's remarks since the last one that was read or answered. */
  get unread() {
    const [{ remarks }, read] = [this, listIn("remarksRead")];
    const last = remarks.findLastIndex(({ seat, at }) => seat === 0 || read.includes(`${at}`));
    return remarks.slice(last + 1);
  }

  markRead() {
    const last = this.unread.at(-1);
    if (last) keepList("remarksRead", [...listIn("remarksRead"), `${last.at}`]);
  }

  /** A mute hides his remarks in this browser. After a block the server sends no more. */
  get listens() {
    return !this.muted && !this.blocked;
  }

  get blocked() {
    return isBlocked(this.#table.state.blockable?.id);
  }

  /** A player stays muted at every table, and an opponent without a name at this one. */
  get #opponent() {
    const { people, id } = this.#table.state;
    const player = people?.players[1];
    return player ? [player.id, id] : [id];
  }

  get muted() {
    return listIn("muted").some((id) => this.#opponent.includes(id));
  }

  set muted(muted) {
    const others = listIn("muted").filter((id) => !this.#opponent.includes(id));
    keepList("muted", muted ? [...others, this.#opponent[0]] : others);
  }

  /** @param {View} view */
  async load(view) {
    const signal = this.#renew();
    const all = await retry(() => this.#table.seat.remarks(view, signal), signal);
    if (!all) return;
    const known = this.#all?.map(({ at }) => at);
    this.#all = all;
    for (const { id } of all) this.#noteDelivery(id);
    this.#on.loaded(known ? this.remarks.filter(({ at }) => !known.includes(at)) : this.unread);
  }

  /** The same words keep their ID until they have arrived. @param {Words} words */
  async say(words) {
    const again = JSON.stringify(words) === JSON.stringify(this.#unanswered?.words);
    const id = (again && this.#unanswered?.id) || randomId();
    this.#unanswered = { id, words };
    const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
    await this.#table.session.say({ id, ...words }, signal).catch((error) => {
      if (this.#unanswered?.id === id) throw error; // or only the reply was lost
    });
    this.#noteDelivery(id);
  }

  /** @param {string} id */
  #noteDelivery(id) {
    const sent = this.#unanswered;
    if (sent?.id !== id) return;
    this.#unanswered = undefined;
    this.#on.delivered(sent.words);
  }
}
