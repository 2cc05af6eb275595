// The owner's list of players, and what he can do about each.

import { oneFieldForm } from "../../components/page/one-field-form.js";
import { pagedSection } from "../../components/page/paged-section.js";
import { shareLink } from "../../components/page/share-link.js";
import { playerLabel, shownName } from "../../components/players/player-label.js";
import { request, retryRequest } from "../../net/backend.js";
import { markedText } from "../../ui/bot-mark.js";
import { html } from "../../ui/dom.js";
import { moment, t } from "../../ui/text.js";
import { askFirst, commandList, field, iconButton, openDialog } from "../../ui/widgets.js";

/** @param {string} key @param {number} count of all players @param {AbortSignal} signal */
export function membersCard(key, count, signal) {
  const search = html("input", {
    type: "text",
    maxlength: 100,
    oninput: () => void card.refresh(),
  });
  const card = pagedSection({
    name: "card",
    title: t("owner.players", { count }),
    first: 20,
    empty: t("owner.nobody"),
    load(limit, report) {
      const body = { key, search: search.value, limit };
      return retryRequest("POST /api/owner/members", { body, signal }, report);
    },
    draw: (members) => html("ul", { class: "rows" }, ...members.map(row)),
  });

  /** @param {Player} player @param {{name?: string, barred?: boolean, bot?: boolean}} changes */
  async function change({ id }, changes) {
    await request("POST /api/owner/member", { body: { key, player: id, ...changes } });
    if (changes.name && search.value) search.value = changes.name; // or her row would vanish
    await card.refresh();
  }

  /** @param {Player} player */
  function rename(player) {
    const form = oneFieldForm({
      label: t("owner.new_name"),
      action: t("owner.rename"),
      value: player.name,
      submit: (name) => change(player, { name }).then(() => dialog.close()),
    });
    const dialog = openDialog(shownName(player.name), form);
    form.querySelector("input")?.focus();
  }

  /** @param {Player} player */
  async function help({ id, name }) {
    const { code } = await request("POST /api/owner/link", { body: { key, player: id } });
    const link = await shareLink(`#/me/link/${code}`);
    if (signal.aborted) return;
    openDialog(t("owner.help"), t("owner.help_detail", { name }), link);
  }

  /** @param {Player} player @returns {Command} */
  function marking(player) {
    const key = player.bot ? "owner.unmark" : "owner.mark";
    const run = () => change(player, { bot: !player.bot }).catch(card.catch);
    const [label, question] = [t(key), t(`${key}_question`, { name: player.name })];
    return { label, run: () => askFirst(question, { label, run }, t(`${key}_detail`)) };
  }

  /** @param {Schemas["MemberView"]} member */
  function openCommands({ player, barred }) {
    const toggle = {
      label: t(barred ? "owner.unbar" : "owner.bar"),
      run: () => change(player, { barred: !barred }).catch(card.catch),
    };
    const question = t("owner.bar_question", { name: player.name });
    const ask = () => askFirst(question, toggle, t("owner.bar_detail"));
    openDialog(
      markedText(shownName(player.name), player.bot),
      commandList([
        { label: t("owner.rename"), run: () => rename(player) },
        { label: t("owner.help"), run: !barred && (() => help(player).catch(card.catch)) },
        marking(player),
        barred ? toggle : { ...toggle, run: ask },
      ]),
    );
  }

  /** @param {Schemas["MemberView"]} member */
  function row(member) {
    const { player, barred, seen_at } = member;
    const state = barred
      ? html("small", { class: "danger" }, t("owner.barred"))
      : html("small", {}, t("account.seen", { when: moment(seen_at) }));
    const manage = t("owner.manage", { name: player.name });
    return html(
      "li",
      {},
      html("div", {}, playerLabel(player), state),
      iconButton("edit", manage, () => openCommands(member)),
    );
  }

  card.element.firstElementChild?.after(field(t("owner.search"), search));
  return card;
}
