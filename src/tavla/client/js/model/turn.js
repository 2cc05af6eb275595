// A turn that the player is making: a path through the server's graph of legal steps.

import { OFF } from "./points.js";
import { afterSteps } from "./position.js";

/** The dice to play: doubles are four. @param {number[]} roll */
export const diceOf = (roll) => (roll[0] === roll[1] ? [...roll, ...roll] : [...roll]);

export class Turn {
  /** @type {Branch[]} */
  path = [];

  /**
   * @param {Situation} situation @param {Sides} sides @param {number} player
   * @param {Choices} choices
   */
  constructor(situation, sides, player, choices) {
    this.situation = situation;
    this.start = sides;
    this.player = player;
    this.choices = choices;
    /** In the order in which taps use them. */
    this.dice = diceOf(situation.roll);
  }

  get #node() {
    return this.choices.nodes[this.path.at(-1)?.[4] ?? 0];
  }

  /** @returns {Step[]} */
  get steps() {
    return this.path.map(([source, target, , hit]) => ({ source, target, hit }));
  }

  get sides() {
    return afterSteps(this.start, this.player, this.steps);
  }

  get complete() {
    return this.#node.steps.length === 0;
  }

  get blocked() {
    return this.choices.nodes[0].steps.length === 0;
  }

  get held() {
    return this.#node.held;
  }

  get movable() {
    return [...new Set(this.#node.steps.map(([source]) => source))];
  }

  /** For each of `dice`, whether it has been played. */
  get spent() {
    const played = this.path.map(([, , die]) => die);
    return this.dice.map((die) => played.includes(die) && !!played.splice(played.indexOf(die), 1));
  }

  get notation() {
    return this.path.map(([source, target]) => `${source}/${target}`).join(" ");
  }

  /**
   * The step that a tap takes: with `die`, or else the first die that fits.
   * @param {number} source @param {number} [die]
   */
  tapped(source, die) {
    const steps = this.#node.steps.filter((step) => step[0] === source);
    return (die ? [die] : this.dice).flatMap((wanted) =>
      steps.filter((step) => step[2] === wanted),
    )[0];
  }

  /**
   * Each point that one checker can reach, with the preferred steps to it.
   * @param {number} source
   */
  routes(source) {
    /** @type {Map<number, Branch[]>} */
    const routes = new Map();
    // Fewest dice, then no hit on the way, then the smaller die for bearing off.
    /** @param {Branch[]} route */
    const cost = (route) => route.reduce((sum, [, , die, hit]) => sum + 1000 + 100 * +hit + die, 0);
    /** @param {Branch[]} steps @param {number} from @param {Branch[]} before */
    const explore = (steps, from, before) => {
      for (const step of steps.filter((branch) => branch[0] === from)) {
        const route = [...before, step];
        const known = routes.get(step[1]);
        if (!known || cost(route) < cost(known)) routes.set(step[1], route);
        explore(this.choices.nodes[step[4]].steps, step[1], route);
      }
    };
    explore(this.#node.steps, source, []);
    return routes;
  }

  /** The steps from here that bear off the most checkers, from the rear if there is a choice. */
  mostBorneOff() {
    /** @type {Map<number, Branch[]>} */
    const best = new Map();
    /** @param {Branch[]} route */
    const worth = (route) =>
      route.reduce((sum, [source, target]) => sum + (target === OFF ? 1000 : 0) + source, 0);
    /** @param {number} node @returns {Branch[]} */
    const from = (node) => {
      const route =
        best.get(node) ??
        this.choices.nodes[node].steps
          .map((step) => [step, ...from(step[4])])
          .reduce((one, other) => (worth(other) > worth(one) ? other : one), []);
      best.set(node, route);
      return route;
    };
    return from(this.path.at(-1)?.[4] ?? 0);
  }

  /**
   * The path from the start of the turn that makes these steps.
   * @param {Step[]} steps @param {number} node @returns {Branch[] | undefined}
   */
  pathOf([first, ...rest], node = 0) {
    const branches = this.choices.nodes[node].steps;
    if (!first) return branches.length ? undefined : [];
    for (const branch of branches) {
      const onward =
        branch[0] === first.source && branch[1] === first.target && this.pathOf(rest, branch[4]);
      if (onward) return [branch, ...onward];
    }
    return undefined;
  }
}
