// A match on the screen. Views from the server queue up, and are shown one after another.

import { follow, refusalOf, request } from "../api.js";
import { fill } from "../dom.js";
import { pause } from "../pace.js";
import { Hand } from "../play/hand.js";
import { Stage } from "../play/stage.js";
import { Turn } from "../play/turn.js";
import { settings } from "../settings.js";
import { refusalText, t } from "../text.js";
import { isAutomatic } from "./automatic.js";
import { Coach } from "./coach.js";
import { DicePad } from "./dice-pad.js";
import { openMenu } from "./menu.js";
import { blockedText, promptFor } from "./prompt.js";
import { announceOutcome, diceIn, readGele, replayPlay, replayThrow } from "./replay.js";
import { matchLine, moveList, playerCard } from "./sheet.js";

const HEALTH_POLL = 1000;
const AUTOMATIC_PAUSE = 450;

/** Set up a match and go to it. @param {Setup} setup */
export async function startMatch(setup) {
  const { id } = await request("POST", "api/tables", setup);
  location.assign(`#/table/${id}`);
}

export class TableScreen {
  stage = new Stage("match", () => this.#view && openMenu(this, this.#view));
  element = this.stage.element;
  hand = new Hand(this.stage.board, {
    change: () => {
      this.coach.clear();
      this.stage.notify();
      this.#draw();
    },
    refusal: (refusal) => this.#refuse(refusal),
  });
  /** @type {Coach} */
  coach = new Coach(this.hand, () => this.#draw());
  /** @type {View | undefined} */
  #view;
  /** @type {View[]} */
  #queue = [];
  #received = -1;
  #replaying = false;
  #requests = 0;
  #engineLoading = false;
  #gele = false;
  /** @type {DicePad | undefined} */
  #pad;
  #path;
  #unfollow;

  /** @param {string} id */
  constructor(id) {
    this.#path = `api/tables/${id}`;
    this.#unfollow = follow(id, {
      view: (view) => this.#receive(view),
      refusal: (refusal) => this.#refuse(refusal),
      online: (online) => {
        this.stage.notify(online ? "" : t("error.offline"));
        if (online) this.#automate();
      },
    });
    this.stage.show({ headline: "Tavla", primary: { label: t("action.roll") } });
    this.stage.onSettings(() => {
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
    this.#unfollow();
    this.stage.close();
    removeEventListener("keydown", this.#typeDie);
  }

  /** @param {object} action */
  send(action) {
    return this.#whileBusy(async () => this.#receive(await this.#post("actions", action)));
  }

  /** Make the play on the board, unless the tutor objects to it for the first time. */
  confirm() {
    const { turn } = this.hand;
    if (!turn?.complete || this.busy) return;
    const play = turn.notation;
    const consult = settings.tutor && !turn.choices.forced && !this.coach.objection;
    return this.#whileBusy(async () => {
      const { objection, view } = consult ? await this.#post("tutor", { play }) : {};
      if (!objection) return this.#receive(await this.#post("actions", { kind: "play", play }));
      this.#receive(view);
      if (turn === this.hand.turn) this.coach.object(objection);
    });
  }

  async askHint() {
    const { turn } = this.hand;
    const answer = await this.#whileBusy(() => this.#post("hint", {}));
    if (!answer) return;
    await this.#receive(answer.view);
    if (turn === this.hand.turn) this.coach.showHints(answer.plays);
  }

  rematch() {
    return this.#whileBusy(async () => this.#view && startMatch(this.#view.setup));
  }

  /** @param {string} route @param {object} body */
  #post(route, body) {
    return request("POST", `${this.#path}/${route}`, { ...body, sequence: this.#view?.sequence });
  }

  /** @template T @param {() => Promise<T>} work */
  async #whileBusy(work) {
    this.#requests++;
    this.stage.notify();
    this.#draw();
    const before = this.#view;
    try {
      return await work();
    } catch (error) {
      this.#refuse(refusalOf(error));
      return undefined;
    } finally {
      this.#requests--;
      this.#draw();
      if (this.#view !== before) this.#automate();
    }
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    if (refusal.code === "stale") return; // the view that was missed is on its way
    if (refusal.code !== "unknown_table") return this.stage.notify(refusalText(refusal));
    this.close();
    this.hand.hold(null, true);
    this.stage.show({
      headline: refusalText(refusal),
      primary: { label: t("nav.home"), run: () => location.assign("#/") },
    });
  }

  /** A view may come twice, as an answer and over the socket. @param {View} view */
  async #receive(view) {
    if (view.sequence <= this.#received) return;
    this.#received = view.sequence;
    this.#queue.push(view);
    if (this.#replaying) return;
    this.#replaying = true;
    for (let next = this.#queue.shift(); next && !this.stage.closed; next = this.#queue.shift()) {
      await this.#present(next);
    }
    this.#replaying = false;
    this.#draw();
    this.#automate();
  }

  /** @param {View} view */
  async #present(view) {
    const { board } = this.stage;
    const before = this.#view;
    const event = before && view.sequence === before.sequence + 1 ? view.event : null;
    const lastPlay = view.turns.at(-1);
    const madeHere = this.hand.turn?.complete && `${board.sides}` === `${view.sides}`;
    if (before && lastPlay && event === "played" && !madeHere) {
      this.hand.hold(null, true);
      await replayPlay(board, before, lastPlay, () => {
        this.#gele = true;
        this.#draw();
      });
      this.#gele = false;
    }
    this.#view = view;
    if (event !== "helped") this.#setTurn(view);
    this.#draw();
    if (event) announceOutcome(view);
    if (event === "resignation_answered" && view.results.length < view.game)
      this.stage.notify(t("offer.declined"));
    if (event === "thrown") await replayThrow(board, view);
  }

  /** @param {View} view */
  #setTurn({ setup, position, roll, sides, player, choices, turns, results, game }) {
    const { board } = this.stage;
    const situation = roll && { position, roll, hit_and_run: setup.hit_and_run };
    const people = [results[game - 1]?.winner ?? player ?? 0, 0, 1].filter(
      (seat) => !setup.seats[seat].level,
    );
    this.coach.clear();
    this.hand.hold(situation && choices && new Turn(situation, sides, player ?? 0, choices), true);
    board.showNumbers(people[0] ?? 0);
    board.showSides(sides, 450);
    board.showMarks({ lastPlay: turns.at(-1) ?? null });
  }

  #draw() {
    const view = this.#view;
    if (!view || this.stage.closed) return;
    const { stage, hand, coach } = this;
    const { turn } = hand;
    const { board } = stage;
    hand.hold(turn, this.busy);
    board.showMarks({
      arrows: turn && coach.chosen && { player: turn.player, steps: coach.chosen.steps },
    });
    const settled = !this.#replaying;
    const complete = settled && !!turn?.complete && !coach.objection;
    board.showDice(diceIn(view, turn, complete, this.#gele || (settled && !!turn?.blocked)));
    const moves = moveList(view, board.numbering);
    fill(
      stage.side,
      matchLine(view),
      playerCard(view, board.sides, 1),
      moves,
      playerCard(view, board.sides, 0),
    );
    stage.showPanel(coach.panel ?? this.#dicePad(view)?.element);
    const prompt = promptFor(this, view);
    const waiting = this.#requests > 0 || view.offer || (view.phase === "play" && !turn);
    if (this.#engineLoading && waiting) prompt.detail = t("engine.compiling");
    if (this.#gele)
      Object.assign(prompt, {
        headline: t("turn.gele"),
        detail: blockedText(view.sides, view.player ?? 0),
      });
    stage.show(prompt);
    moves.scrollTop = moves.scrollHeight;
    Object.assign(this.element.dataset, {
      phase: view.phase,
      sequence: view.sequence,
      busy: this.busy,
    });
  }

  /** @param {View} view */
  #dicePad(view) {
    if (!view.setup.typed_dice || (view.phase !== "opening" && view.phase !== "roll"))
      return undefined;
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
    const { turn } = this.hand;
    if (!view || this.busy || this.stage.closed || !isAutomatic(view, turn)) return;
    const current = () => view === this.#view && !this.stage.closed;
    await this.#whileBusy(async () => {
      await (turn?.blocked ? readGele() : pause(AUTOMATIC_PAUSE));
      if (turn && current()) {
        this.hand.take(turn.greediest());
        await pause(AUTOMATIC_PAUSE);
      }
      const action = turn ? { kind: "play", play: turn.notation } : { kind: "throw" };
      if (current()) await this.#receive(await this.#post("actions", action));
    });
  }

  async #watchEngine() {
    do {
      const health = await request("GET", "health").catch(() => ({}));
      this.#engineLoading = health.engine === "loading";
      this.#draw();
      await pause(0, HEALTH_POLL);
    } while (this.#engineLoading && !this.stage.closed);
  }
}
