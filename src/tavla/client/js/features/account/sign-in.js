// Makes this browser a player's device, by her link or her recovery key. A link can be pasted, since
// an app on the home screen and a chat app's browser have no address bar.

import { ActionCard } from "../../components/page/action-card.js";
import { oneFieldForm } from "../../components/page/one-field-form.js";
import { changeMe, me } from "../../components/players/me.js";
import { playerLabel } from "../../components/players/player-label.js";
import { RefusalError } from "../../model/refusal.js";
import { request, retryRequest } from "../../net/backend.js";
import { adoptKeys, hasKeys, splitCode } from "../../proof/keys.js";
import { goTo, replaceWith } from "../../ui/address.js";
import { html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { aside, button, openDialog } from "../../ui/widgets.js";
import { askToSignOut } from "./devices.js";

/**
 * Show whose key it is, and ask whether to use it here.
 * @param {ActionCard} card @param {ReturnType<typeof splitCode>} parts
 * @param {Schemas["KeyHolderView"]} holder
 * @param {AbortSignal} signal @param {string} [onward] the address to go on to, after `#/`
 */
function offer(card, { code, diceKeys }, { player, opposed }, signal, onward = "") {
  const { name } = player;
  if (me?.id === player.id) {
    const home = html("a", { href: "#/" }, t("nav.home"));
    const adopt = () => {
      adoptKeys(diceKeys);
      openDialog(t("account.offer"), t("account.key_shared")).classList.add("stays");
      replaceWith("#/me");
    };
    if (hasKeys(diceKeys)) return card.show(t("account.already", { name }), home);
    return card.show(
      t("account.key_differs", { name }),
      button(t("account.share_key"), adopt, "primary"),
      home,
    );
  }
  async function signIn() {
    await changeMe(request("POST /api/v1/me/devices", { body: { code } }));
    adoptKeys(diceKeys);
    if (!signal.aborted) replaceWith(`#/${onward}`);
  }
  async function accept() {
    if (!me) return signIn();
    askToSignOut(card, await request("GET /api/v1/me/devices", {}), signIn);
  }
  const consequence = me
    ? t("account.offer_other", { name: me.name })
    : t("account.offer_detail", { name });
  card.show(
    playerLabel(player),
    consequence,
    opposed > 0 && html("p", { class: "verdict failed" }, t("account.opposed", { name })),
    button(t("account.accept", { name }), card.attempt(accept), "primary"),
    html("a", { href: "#/" }, t("account.decline")),
  );
}

/**
 * A field for a device link or a recovery key. Any other link of the club's, such as one that moves
 * a seat, is opened.
 * @param {(parts: ReturnType<typeof splitCode>, isLink: boolean) => Promise<unknown>} use
 */
const keyForm = (use) =>
  oneFieldForm({
    label: t("account.key_field"),
    action: t("account.go_on"),
    async submit(typed) {
      const [link, address = "#/"] = typed.trim().match(/^https?:\/\/[^\s#]+(#\S*)?$/i) ?? [];
      if (link && !address.startsWith("#/me/link/")) return goTo(address);
      return use(splitCode(typed.split("/").pop() ?? ""), typed.includes("/"));
    },
  });

/**
 * Gives a signed-in player her dice key back. Nothing that she types goes to the server.
 * @param {string} [onward] the address to go on to, after `#/`
 */
export function diceKeyCard(onward = "") {
  const form = keyForm(async ({ diceKeys }, isLink) => {
    const message = t(isLink ? "account.link_without_key" : "account.no_dice_key");
    if (!diceKeys.length) throw new RefusalError({ code: "", details: {}, message });
    adoptKeys(diceKeys);
    const goOn = html("a", { href: `#/${onward}` }, t("account.go_on"));
    card.show(html("p", { class: "verdict", role: "status" }, t("account.dice_key_back")), goOn);
    goOn.focus();
  });
  const card = new ActionCard(t("account.dice_key"), t("account.dice_key_detail"), form);
  return card.element;
}

/** @param {string} text from the address @param {AbortSignal} signal */
export function linkCard(text, signal) {
  const parts = splitCode(text);
  const card = new ActionCard(t("account.offer"));
  const options = { body: { code: parts.code }, signal };
  retryRequest("POST /api/key-holder", options, card.notice.report).then((holder) => {
    if (holder) return offer(card, parts, holder, signal);
    card.element.append(html("a", { href: "#/me" }, t(me ? "account.title" : "account.other_way")));
  });
  return card.element;
}

/**
 * The key stays out of the address, and so out of the history.
 * @param {AbortSignal} signal @param {string} [onward]
 */
export function keyCard(signal, onward) {
  const form = keyForm(async (parts, isLink) => {
    if (!parts.code && parts.diceKeys.length)
      throw new RefusalError({ code: "", details: {}, message: t("account.no_first_line") });
    const holder = await request("POST /api/key-holder", { body: { code: parts.code } });
    offer(card, parts, holder, signal, onward);
    if (!parts.diceKeys.length && !isLink)
      card.element.append(
        html("p", { class: "verdict failed" }, t("account.no_second_line")),
        form,
      );
    card.element.querySelector("button")?.focus();
  });
  const others = aside(t("account.other_ways"));
  const card = new ActionCard(t("account.have_name"), t("account.way_in"), form, others);
  return card.element;
}
