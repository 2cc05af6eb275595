// A match on the screen. Views from the server queue up, and are shown one after another.

import { actionAtTable, viewForYou } from "../../model/perspective.js";
import { allowsHelp } from "../../model/setup.js";
import { Turn } from "../../model/turn.js";
import { refusalOf, request } from "../../net/http.js";
import { LiveSocket } from "../../net/socket.js";
import { Hints } from "../../play/hints.js";
import { PlayLayout } from "../../play/layout.js";
import { MoveInput } from "../../play/move-input.js";
import { checkDice, recordDice, sendSeed } from "../../proof/dice-check.js";
import { fill } from "../../ui/dom.js";
import { settings } from "../../ui/settings.js";
import { refusalText, t } from "../../ui/text.js";
import { pause } from "../../ui/timing.js";
import { isAutomatic } from "./automatic.js";
import { Clocks } from "./clocks.js";
import { DicePad } from "./dice-pad.js";
import { openMenu } from "./menu.js";
import { blockedText, promptFor } from "./prompt.js";
import { announceOutcome, diceIn, pauseOnBlockedTurn, replayPlay, replayThrow } from "./replay.js";
import { matchLine, moveList, playerCard } from "./score-sheet.js";
import { SeatDialogs } from "./seat-dialogs.js";

const HEALTH_POLL = 1000;
const AUTOMATIC_PAUSE = 450;

export class TableScreen {
  layout = new PlayLayout("match", () => this.#view && openMenu(this, this.#view));
  element = this.layout.element;
  input = new MoveInput(this.layout.board, {
    change: () => {
      this.hints.clear();
      this.layout.notify();
      this.#draw();
    },
    refusal: (refusal) => this.#refuse(refusal),
  });
  /** @type {Hints} */
  hints = new Hints(this.input, () => this.#draw());
  /** @type {View | undefined} */
  #view;
  /** @type {View[]} */
  #queue = [];
  /** The newest view, which may still be in the queue. @type {View | undefined} */
  #latest;
  /** @type {import("../../proof/dice-check.js").DiceCheck | undefined} */
  diceCheck;
  #clocks = new Clocks(() => this.#draw());
  #replaying = false;
  #requests = 0;
  #engineLoading = false;
  #gele = false;
  /** @type {DicePad | undefined} */
  #pad;
  #id;
  #socket;
  #seatDialogs;

  /** @param {string} id @param {string} [recoveryCode] */
  constructor(id, recoveryCode) {
    this.#id = id;
    this.#seatDialogs = new SeatDialogs(this, recoveryCode);
    this.#socket = new LiveSocket(id, {
      view: (view) => this.#receive(view),
      refusal: (refusal) => this.#refuse(refusal),
      online: (online) => {
        this.layout.notify(online ? "" : t("error.offline"));
        this.#latest = undefined;
        this.#clocks.show(undefined);
      },
    });
    this.layout.show({ headline: "Tavla", primary: { label: t("action.roll") } });
    this.layout.onSettings(() => {
      this.#draw();
      this.#automate();
    });
    addEventListener("keydown", this.#typeDie);
    this.#watchEngine();
  }

  get busy() {
    return this.#replaying || this.#requests > 0;
  }

  close() {
    this.#socket.close();
    this.#clocks.show(undefined);
    document.title = "Tavla";
    this.layout.close();
    removeEventListener("keydown", this.#typeDie);
  }

  /** @param {object} action */
  send(action) {
    return this.attempt(() => this.#act(action));
  }

  /** Take a seat, with this browser's share of the dice. @param {string} [name] */
  sit(name) {
    return this.attempt(() =>
      sendSeed(this.#id, (seed) => this.#socket.send({ kind: "sit", seed, name })),
    );
  }

  /** @param {string} code */
  recover(code) {
    return this.attempt(() => this.#socket.send({ kind: "recover", code }));
  }

  /** Make the play on the board, unless the tutor objects to it for the first time. */
  confirm() {
    const { turn } = this.input;
    if (!turn?.complete || this.busy) return;
    const play = turn.notation;
    const tutored = settings.tutor && this.#view && allowsHelp(this.#view.setup);
    const consult = tutored && !turn.choices.forced && !this.hints.objection;
    return this.attempt(async () => {
      const { objection, view } = consult ? await this.#consult("tutor", { play }) : {};
      if (!objection) return this.#act({ kind: "play", play });
      this.#catchUp(view);
      if (turn === this.input.turn) this.hints.object(objection);
    });
  }

  async askHint() {
    const { turn } = this.input;
    const answer = await this.attempt(() => this.#consult("hint", {}));
    if (!answer) return;
    await this.#catchUp(answer.view);
    if (turn === this.input.turn) this.hints.showHints(answer.plays);
  }

  rematch() {
    return this.attempt(async () => {
      await this.#socket.send({ kind: "rematch" });
      location.assign(`#/table/${this.#latest?.rematch}`);
    });
  }

  /** @param {object} action */
  async #act(action) {
    if (this.#view) await this.#socket.send(actionAtTable(action, this.#view));
  }

  /** @param {"hint" | "tutor"} route @param {object} body */
  #consult(route, body) {
    const sequence = this.#view?.sequence;
    return request("POST", `api/tables/${this.#id}/${route}`, { ...body, sequence });
  }

  /** Do something that needs the server: the buttons wait, and a refusal is shown. @template T @param {() => Promise<T>} work */
  async attempt(work) {
    this.#requests++;
    this.layout.notify();
    this.#draw();
    const before = this.#view?.revision;
    try {
      return await work();
    } catch (error) {
      this.#refuse(refusalOf(error));
      return undefined;
    } finally {
      this.#requests--;
      this.#draw();
      if (this.#view?.revision !== before) this.#automate();
    }
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    if (refusal.code === "stale") return; // the view that was missed is on its way
    if (refusal.code !== "unknown_table") return this.layout.notify(refusalText(refusal));
    this.close();
    this.input.hold(null, true);
    this.layout.show({
      headline: refusalText(refusal),
      primary: { label: t("nav.home"), run: () => location.assign("#/") },
    });
  }

  /** An answer can overtake the socket. @param {View} view */
  async #catchUp(view) {
    if (view.revision > (this.#latest?.revision ?? -1)) await this.#receive(view);
  }

  /** @param {View} sent */
  async #receive(sent) {
    if (sent.revision < (this.#latest?.revision ?? -1)) return;
    recordDice(sent);
    const view = viewForYou(sent);
    this.#latest = view;
    this.#clocks.show(view);
    document.title = `${view.you.length === 1 && view.awaited === 0 ? "● " : ""}Tavla`;
    this.#queue.push(view);
    if (this.#replaying) return;
    this.#replaying = true;
    for (let next = this.#queue.shift(); next && !this.layout.closed; next = this.#queue.shift()) {
      await this.#present(next);
    }
    this.#replaying = false;
    this.#draw();
    this.#automate();
  }

  /** @param {View} view */
  async #present(view) {
    const { board } = this.layout;
    const before = this.#view;
    const same = before && `${before.you}${before.turned}` === `${view.you}${view.turned}`;
    const event = same && view.sequence === before.sequence + 1 ? view.event : null;
    const lastPlay = view.turns.at(-1);
    const madeHere = this.input.turn?.complete && `${board.state.sides}` === `${view.sides}`;
    if (before && lastPlay && event === "played" && !madeHere) {
      this.input.hold(null, true);
      await replayPlay(board, before, { ...lastPlay, steps: view.last_steps }, () => {
        this.#gele = true;
        this.#draw();
      });
      this.#gele = false;
    }
    this.#view = view;
    const unmoved = same && view.sequence === before.sequence && view.phase === before.phase;
    if (event !== "helped" && !unmoved) this.#setTurn(view);
    this.#draw();
    this.#seatDialogs.see(view, before);
    if (view.phase === "over" && !this.diceCheck) await this.#checkDice(view);
    if (event) announceOutcome(view);
    if (event === "resignation_answered" && view.results.length < view.game)
      this.layout.notify(t("offer.declined"));
    if (event === "thrown") await replayThrow(board, view);
  }

  /** @param {View} view */
  async #checkDice(view) {
    const dice = await request("GET", `api/v1/tables/${view.id}/dice`).catch(() => null);
    this.diceCheck = dice && checkDice(view, dice.throws);
    if (this.diceCheck?.verdict === "failed") this.layout.notify(t("dice.failed"));
  }

  /** @param {View} view */
  #setTurn({ setup, position, roll, sides, player, choices, turns, last_steps, results, game }) {
    const { board } = this.layout;
    const situation = roll && { position, roll, hit_and_run: setup.hit_and_run };
    const people = [results[game - 1]?.winner ?? player ?? 0, 0, 1].filter(
      (seat) => setup.seats[seat].mine,
    );
    this.hints.clear();
    this.input.hold(situation && choices && new Turn(situation, sides, player ?? 0, choices), true);
    const last = turns.at(-1);
    board.set({
      sides,
      slide: 450,
      numbering: people[0] ?? 0,
      lastPlay: last ? { player: last.player, steps: last_steps } : null,
    });
  }

  #draw() {
    const view = this.#view;
    if (!view || this.layout.closed) return;
    const { layout, input, hints } = this;
    const { turn } = input;
    const { board } = layout;
    input.hold(turn, this.busy);
    board.set({
      arrows: turn && hints.chosen && { player: turn.player, steps: hints.chosen.steps },
    });
    const settled = !this.#replaying;
    const complete = settled && !!turn?.complete && !hints.objection;
    board.set({ dice: diceIn(view, turn, complete, this.#gele || (settled && !!turn?.blocked)) });
    const moves = moveList(view, board.state.numbering);
    fill(
      layout.side,
      matchLine(view),
      playerCard(view, board.state.sides, 1, this.#clocks.faces[1]),
      moves,
      playerCard(view, board.state.sides, 0, this.#clocks.faces[0]),
    );
    layout.showPanel(hints.panel ?? this.#dicePad(view)?.element);
    const prompt = promptFor(this, view);
    const thinking = view.awaited !== null && view.setup.seats[view.awaited].level;
    const waiting = thinking || (this.#requests > 0 && turn && allowsHelp(view.setup));
    if (this.#engineLoading && waiting) prompt.detail = t("engine.compiling");
    if (this.#gele)
      Object.assign(prompt, {
        headline: t("turn.gele"),
        detail: blockedText(view.sides, view.player ?? 0),
      });
    layout.show(prompt);
    moves.scrollTop = moves.scrollHeight;
    Object.assign(this.element.dataset, {
      phase: view.phase,
      sequence: view.sequence,
      busy: this.busy,
    });
  }

  /** @param {View} view */
  #dicePad(view) {
    const throwing = view.phase === "opening" || view.phase === "roll";
    if (!view.setup.typed_dice || !throwing || !view.you.length) return undefined;
    if (this.#pad?.sequence !== view.sequence) {
      this.#pad = new DicePad(view, (dice) => this.send({ kind: "throw", dice }));
    }
    return this.#pad;
  }

  /** @param {KeyboardEvent} event */
  #typeDie = ({ key, repeat }) => {
    if (!this.#view || repeat || !/^[1-6]$/.test(key) || document.querySelector("dialog[open]"))
      return;
    this.#dicePad(this.#view)?.enter(Number(key));
  };

  /** Do what the settings say need not be asked, at a pace that can be followed. */
  async #automate() {
    const view = this.#view;
    const { turn } = this.input;
    if (!view || this.busy || this.layout.closed || !this.#latest) return;
    if (view.you.some((seat) => !view.seats[seat].ready)) return void this.sit();
    if (!isAutomatic(view, turn)) return;
    const current = () =>
      view.sequence === this.#view?.sequence && turn === this.input.turn && !this.layout.closed;
    await this.attempt(async () => {
      await (turn?.blocked ? pauseOnBlockedTurn() : pause(AUTOMATIC_PAUSE));
      if (turn && current()) {
        this.input.take(turn.greediest());
        await pause(AUTOMATIC_PAUSE);
      }
      const action = turn ? { kind: "play", play: turn.notation } : { kind: "throw" };
      if (current()) await this.#act(action);
    });
  }

  async #watchEngine() {
    do {
      const health = await request("GET", "health").catch(() => ({}));
      this.#engineLoading = health.engine === "loading";
      this.#draw();
      await pause(0, HEALTH_POLL);
    } while (this.#engineLoading && !this.layout.closed);
  }
}
