// The owner's page, in the browser that `tavla` opened, or at the link that `tavla owner` prints.

import { ActionCard } from "../../components/page/action-card.js";
import { Notice } from "../../components/page/notice.js";
import { page } from "../../components/page/page.js";
import { shareLink } from "../../components/page/share-link.js";
import { request, retryRequest } from "../../net/backend.js";
import { fill, html } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { askFirst, button, choice, openDialog } from "../../ui/widgets.js";
import { accessCards } from "./access.js";
import { eventCards } from "./events.js";
import { membersCard } from "./members.js";

/** @param {string} key @param {Schemas["ClubView"]} club @param {AbortSignal} signal */
function clubCard(key, club, signal) {
  const card = new ActionCard(t("owner.joining"));
  const [ways, details] = [html("div"), html("div", { class: "stack" })];

  /** After a failure the choice goes back. @param {Omit<Schemas["ClubChange"], "key">} changes */
  async function change(changes) {
    try {
      club = await request("POST /api/owner/club", { body: { key, ...changes } });
    } finally {
      ways.querySelectorAll("input")[+club.by_invitation].checked = true;
      draw();
    }
  }
  const invite = card.attempt(async () => {
    const { code } = await request("POST /api/owner/invitation", { body: { key } });
    const link = await shareLink(`#/me/invitation/${code}`);
    await change({});
    if (!signal.aborted) {
      openDialog(t("owner.invite"), t("owner.invite_detail"), link);
    }
  });
  const withdraw = () =>
    askFirst(t("owner.unused", { count: club.invitations }), {
      label: t("owner.withdraw"),
      run: card.attempt(() => change({ withdraw_invitations: true })),
    });
  const inviter = button(t("owner.invite"), invite, "primary");
  function draw() {
    const { by_invitation: closed, invitations: count } = club;
    const unused = count > 0 && button(t("owner.withdraw"), withdraw);
    fill(
      details,
      html("p", {}, t(closed ? "owner.closed_detail" : "owner.open_detail")),
      closed && html("div", { class: "actions" }, inviter, unused),
      closed && count > 0 && html("small", {}, t("owner.unused", { count })),
    );
  }
  const textOf = (closed = false) => t(closed ? "owner.closed" : "owner.open");
  /** @param {boolean} closed */
  const choose = (closed) => card.attempt(() => change({ by_invitation: closed }))();
  ways.append(choice(t("owner.club"), [false, true], textOf, club.by_invitation, choose));
  card.show(ways, details);
  draw();
  return card.element;
}

/** @param {string} key @param {() => unknown} done */
function ratingsCard(key, done) {
  const card = new ActionCard(t("owner.ratings"));
  const outcome = html("p", { role: "status" }, t("owner.ratings_detail"));
  const recompute = card.attempt(async () => {
    const { matches } = await request("POST /api/owner/ratings", { body: { key } });
    outcome.textContent = t("owner.recomputed", { count: matches });
    await done();
  });
  card.show(outcome, button(t("owner.recompute"), recompute));
  return card.element;
}

/** @param {AbortSignal} signal */
export function ownerScreen(signal, key = "") {
  const notice = new Notice();
  const main = html("main", {}, html("h1", {}, t("owner.title")), notice.element);
  const options = { body: { key }, signal };
  retryRequest("POST /api/owner/club", options, notice.report).then(async (club) => {
    const access = club && (await retryRequest("POST /api/owner/access", options, notice.report));
    if (!club || !access) return;
    const members = membersCard(key, club.players, signal);
    main.append(...accessCards(key, access));
    main.append(clubCard(key, club, signal), members.element);
    main.append(...eventCards(key, signal, members.refresh), ratingsCard(key, members.refresh));
  });
  return page("account", main);
}
