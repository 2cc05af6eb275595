// Table talk on the screen: its button, and the bubble with the latest remark.

import { watchBlocks } from "../../../components/players/blocks.js";
import { isByLink } from "../../../model/setup.js";
import { marked, markedText } from "../../../ui/bot-mark.js";
import { announce, html } from "../../../ui/dom.js";
import { nameOf } from "../../../ui/match-text.js";
import { sounds } from "../../../ui/sound.js";
import { t } from "../../../ui/text.js";
import { iconButton } from "../../../ui/widgets.js";
import { remarkText, Talk } from "./talk.js";
import { openTalk, trimDraft } from "./talk-dialog.js";

/** @import { TableController } from "../controller.js" */
/** @import { Remark, Words } from "./talk.js" */

const BUBBLE_MILLISECONDS = { least: 5000, perLetter: 50 };

/** Whether the visitor has a seat, and somebody elsewhere has the other. @param {View} view */
export const canTalk = ({ setup, you, seats }) =>
  isByLink(setup) && you.length > 0 && !seats[1].open;

/** @param {View} view */
const opponentIn = ({ setup }) => markedText(nameOf(setup, 1), setup.seats[1].bot);

export class TalkView {
  #button = iconButton("talk", t("talk.title"), () => this.#open());
  /** @type {ReturnType<typeof openTalk> | undefined} */
  #dialog;
  /** @type {Remark | undefined} */
  #inBubble;
  #timer = 0;
  #stale = true;
  #watchesBlocks = false;
  #table;
  #talk;

  /** @param {TableController} table  */
  constructor(table) {
    this.#table = table;
    this.#talk = new Talk(table, {
      loaded: (news) => this.#loaded(news),
      delivered: (words) => this.#delivered(words),
    });
    this.#button.classList.add("talk-button");
    this.#button.hidden = true;
    table.area.addTool(this.#button);
    table.area.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Something has been said, or may have been while the connection was lost. */
  refresh() {
    this.#stale = true;
    this.#table.redraw();
  }

  /** Draw the button, and fetch what is new once it is known who speaks. @param {View} view */
  update(view) {
    const { people, latest, blockable } = this.#table.state;
    const { unread, listens } = this.#talk;
    const button = this.#button;
    button.hidden = !canTalk(view);
    button.ariaLabel = unread.length ? t("talk.unread", { count: unread.length }) : t("talk.title");
    button.classList.toggle("unread", unread.length > 0);
    button.classList.toggle("muted", !listens);
    if (blockable && !this.#watchesBlocks) this.#watchBlocks();
    if (!this.#stale || !people || !latest || !canTalk(latest)) return;
    this.#stale = false;
    this.#talk.load(latest);
  }

  /**
   * What a player has just said. Screen readers have been told.
   * @param {View} view @param {number} player
   */
  bubble({ setup }, player) {
    const remark = this.#talk.remarks.find(({ at }) => at === this.#inBubble?.at);
    return (
      remark?.seat === player &&
      html(
        "p",
        { class: `bubble from-${player}`, "aria-hidden": "true" },
        html("span", { class: "speaker" }, marked(nameOf(setup, player), setup.seats[player].bot)),
        remarkText(remark),
      )
    );
  }

  /** What the server withheld during a block is fetched once that ends. */
  #watchBlocks() {
    this.#watchesBlocks = true;
    let wasBlocked = this.#talk.blocked;
    watchBlocks(this.#table.area.signal, () => {
      this.#stale ||= wasBlocked && !this.#talk.blocked;
      wasBlocked = this.#talk.blocked;
      if (this.#dialog?.element.open) this.#dialog.draw();
      queueMicrotask(this.#table.redraw); // the first call comes during a redraw
    });
  }

  #open() {
    const { state, dialogs } = this.#table;
    if (!state.shown) return;
    this.#inBubble = undefined;
    this.#dialog = openTalk(this.#talk, state, opponentIn(state.shown));
    dialogs.keepWhile(this.#dialog.element, canTalk);
    this.#table.redraw();
  }

  /** @param {Words} words */
  #delivered(words) {
    if (words.text) trimDraft(this.#table.state.id, words.text);
    this.#dialog?.delivered(words);
  }

  /** @param {Remark[]} news */
  #loaded(news) {
    const [last, view] = [news.at(-1), this.#table.state.shown];
    if (!last || !view) return;
    if (last.seat === 1) {
      announce(`${opponentIn(view)}: ${remarkText(last)}`);
      sounds.remark();
    }
    if (this.#dialog?.element.open) this.#dialog.draw();
    else this.#showBubble(last);
    this.#table.redraw();
  }

  /** @param {Remark} remark */
  #showBubble(remark) {
    const { least, perLetter } = BUBBLE_MILLISECONDS;
    const hide = () => {
      this.#inBubble = undefined;
      // A bubble has room for a whole phrase, but not for every text.
      if (remark.phrase && !document.hidden && this.#talk.unread.length === 1)
        this.#talk.markRead();
      this.#table.redraw();
    };
    this.#inBubble = remark;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(hide, least + perLetter * remarkText(remark).length);
  }
}
