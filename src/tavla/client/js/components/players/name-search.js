// A field for a player's name, which suggests players as one types: an ARIA combobox.

import { refusalOf } from "../../model/refusal.js";
import { renewal } from "../../model/renewal.js";
import { retryRequest } from "../../net/backend.js";
import { announce, fill, html } from "../../ui/dom.js";
import { refusalText, t } from "../../ui/text.js";
import { field } from "../../ui/widgets.js";
import { isBlocked, watchBlocks } from "./blocks.js";
import { playerLabel } from "./player-label.js";

const TYPING_MILLISECONDS = 120;
/** The least room that the list gets, in pixels: two rows and a half, which shows that it scrolls. */
const LEAST_ROOM = 115;

let fields = 0;

export class NameSearch {
  #id = `name-search-${fields++}`;
  input = html("input", {
    type: "text",
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    "aria-controls": `${this.#id}-list`,
    "aria-describedby": `${this.#id}-note`,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    maxlength: 100,
  });
  #list = html("ul", { id: `${this.#id}-list`, role: "listbox", tabindex: -1, hidden: true });
  #note = html("p", { id: `${this.#id}-note`, role: "status" });
  /** @type {Player[]} */
  #players = [];
  /** The option that Enter takes, or -1. */
  #active = -1;
  /** What the note says once the list has closed. */
  #finding = "";
  #renew;
  #without;
  #chosen;
  #named;

  /**
   * @param {object} search
   * @param {string} search.label
   * @param {AbortSignal} search.signal aborts once the field is gone
   * @param {string} [search.value]
   * @param {(string | undefined)[]} [search.without] the IDs of players who are not suggested
   * @param {(player: Player) => unknown} [search.chosen] for a field that is no part of a form
   * @param {(player?: Player) => unknown} [search.named] gets the player whose name is in the field
   */
  constructor({ label, signal, value = "", without = [], chosen, named }) {
    this.#renew = renewal(signal);
    this.#without = without;
    this.#chosen = chosen;
    this.#named = named;
    const { input } = this;
    input.value = value;
    input.placeholder = t("search.placeholder");
    input.addEventListener("input", () => this.#search());
    input.addEventListener("input", () => named?.());
    input.addEventListener("click", () => this.#list.hidden && this.#search());
    input.addEventListener("keydown", (event) => this.#press(event));
    input.addEventListener("blur", () => this.#close());
    this.#list.setAttribute("aria-label", t("search.suggestions"));
    this.#list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
    visualViewport?.addEventListener("resize", () => this.#fit(), { signal });
    watchBlocks(signal, () => this.#show(this.#players));
    const parts = [field(label, input), this.#note, this.#list];
    this.element = html("div", { class: "name-search" }, ...parts);
  }

  get value() {
    return this.input.value;
  }

  /**
   * If a request was refused because nobody has the typed name, say so, and offer similar ones.
   * Gives false for any other refusal.
   * @param {unknown} error
   */
  explain(error) {
    if (refusalOf(error).code !== "unknown_player") return false;
    this.input.focus();
    this.#search(true);
    return true;
  }

  /** Only the newest search counts, and it is tried again while the network is away. */
  async #search(refused = false) {
    const [signal, name] = [this.#renew(), this.value.trim()];
    this.#finding = refused ? t(name ? "search.nobody_called" : "search.type_first", { name }) : "";
    this.#say(this.#finding);
    this.#activate(-1); // what is listed was found for another text
    if (!name) return this.#close();
    await new Promise((resolve) => setTimeout(resolve, TYPING_MILLISECONDS));
    const options = { query: { name }, signal };
    const found = await retryRequest("GET /api/players", options, (refusal) => {
      if (refusal) this.#show([]);
      this.#say(refusal ? refusalText(refusal) : "", "refusal");
    });
    if (!found) return;
    const players = found.filter(({ id }) => !this.#without.includes(id));
    this.#named?.(players.find((player) => player.name === name));
    if (!found.length) this.#finding ||= t("search.nobody");
    this.#say(refused && players.length ? t("search.did_you_mean", { name }) : this.#finding);
    // A list with only the typed name would just cover the rest of the form.
    const isComplete = !this.#chosen && players.length === 1 && players[0].name === name;
    this.#show(isComplete ? [] : players);
    if (this.#players.length) announce(t("search.found", { count: players.length }));
  }

  /** @param {string} text */
  #say(text, kind = "") {
    this.#note.className = kind;
    if (text !== this.#note.textContent) fill(this.#note, text);
  }

  /** @param {Player[]} players */
  #show(players) {
    this.#players = players;
    fill(this.#list, ...players.map((player, n) => this.#option(player, n)));
    this.#list.hidden = !players.length;
    this.input.setAttribute("aria-expanded", `${players.length > 0}`);
    this.#fit();
    this.#activate(players.length ? 0 : -1);
  }

  /** @param {Player} player @param {number} n */
  #option(player, n) {
    return html(
      "li",
      { id: `${this.#id}-${n}`, role: "option", onclick: () => this.#choose(player) },
      html("span", { class: "player-label" }, ...playerLabel(player).childNodes), // without its link
      isBlocked(player.id) && html("small", {}, t("block.blocked")),
    );
  }

  #close() {
    this.#renew();
    this.#say(this.#finding);
    this.#show([]);
  }

  /** @param {Player} player */
  #choose(player) {
    this.input.value = player.name;
    this.#finding = "";
    this.#close();
    // A phone's keyboard would hide the rest of the form.
    if (matchMedia("(pointer: coarse)").matches) this.input.blur();
    this.#named?.(player);
    this.#chosen?.(player);
  }

  /** @param {number} active */
  #activate(active) {
    this.#active = active;
    const options = [...this.#list.children];
    for (const [n, option] of options.entries())
      option.setAttribute("aria-selected", `${n === active}`);
    if (options[active]) this.input.setAttribute("aria-activedescendant", options[active].id);
    else this.input.removeAttribute("aria-activedescendant");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing) return;
    const [{ key }, count, player] = [event, this.#players.length, this.#players[this.#active]];
    if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      const next = key === "ArrowDown" ? this.#active + 1 : Math.max(this.#active, 0) - 1;
      if (count) this.#activate((next + count) % count);
      else this.#search();
    } else if (key === "Escape" && count) {
      event.preventDefault(); // or its dialog would close too
      this.#close();
    } else if (key === "Enter" && player) {
      // A form is sent only with a name that she has seen in the field.
      if (player.name !== this.value.trim()) event.preventDefault();
      this.#choose(player);
    }
  }

  /** End the list where its dialog does, or where a phone's keyboard begins. */
  #fit() {
    if (this.#list.hidden) return;
    const room = () => {
      const seen = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
      const dialog = this.element.closest("dialog")?.getBoundingClientRect().bottom ?? seen;
      return Math.min(seen, dialog) - this.#list.getBoundingClientRect().top - 8;
    };
    if (room() < Math.min(LEAST_ROOM, this.#list.scrollHeight)) this.element.scrollIntoView();
    this.#list.style.maxHeight = `${Math.max(room(), LEAST_ROOM)}px`;
  }
}
