// What an organiser does to a member, and what a linked member can do herself.

import { openForm } from "../../components/club/form-dialog.js";
import { memberText } from "../../components/club/member-names.js";
import { namesField } from "../../components/club/names-field.js";
import { areAlike } from "../../model/likeness.js";
import { refusalOf } from "../../model/refusal.js";
import { html } from "../../ui/dom.js";
import { listed, t } from "../../ui/text.js";
import { aside, button, field, form } from "../../ui/widgets.js";
import { isFree } from "./linking.js";
import { openPeople } from "./people-dialog.js";

/** @import { SeasonController } from "./controller.js" */

/**
 * Ask before something that is hard to undo. Cancel has the focus, so Enter does no harm.
 * @param {string} title @param {string} label @param {() => Promise<unknown>} work @param {Child[]} content
 */
export function askBefore(title, label, work, ...content) {
  const cancel = button(t("action.cancel"), () => dialog.close());
  const dialog = openForm(title, (command, notice) => [
    ...content,
    notice,
    command(label, work),
    cancel,
  ]);
  cancel.focus();
}

/** @param {SeasonController} season @param {Member} who @param {"unlink" | "anonymise" | "remove"} kind */
export function askAbout(season, who, kind) {
  const key = `${who === season.own && kind !== "remove" ? "self" : "member"}.${kind}`;
  const work = () => season.send({ kind, member: who.member });
  askBefore(memberText(who), t(key), work, t(`${key}_detail`));
}

/** A name that is nearly another's is added at the second press. @param {SeasonController} season */
export function openAdding(season) {
  const taken = () =>
    season.people.flatMap(({ name, status }) => (status === "member" && name) || []);
  const names = namesField(`tavla.members.${season.view.id}`, { taken });
  const warning = html("div", { role: "alert" });
  /** @param {string} name */
  function likenessOf(name) {
    const like = season.people.filter((who) => who.name !== name && areAlike(name, who.name));
    return like.length ? t("member.alike", { name, names: listed(like.map(memberText)) }) : [];
  }
  async function add() {
    const found = await names.read();
    const lines = found.flatMap(likenessOf).join(" ");
    const words = lines && `${lines} ${t("member.alike_detail")}`;
    if (words && words !== warning.textContent) {
      warning.replaceChildren(html("p", { class: "verdict" }, words));
      return "stay";
    }
    if (found.length) await season.send({ kind: "add", names: found });
    names.forget();
  }
  openForm(t("member.add"), (command, notice) => [
    names.element,
    warning,
    notice,
    command(t("member.add"), add, "primary"),
  ]);
}

/** @param {SeasonController} season @param {Member} one @param {Member} other */
function askWhichStays(season, one, other) {
  /** @param {Member} stays @param {Member} goes */
  const merge = (stays, goes) =>
    season.send({ kind: "merge", member: goes.member, into: stays.member });
  openForm(t("merge.which"), (command, notice) => [
    t("merge.detail", { first: one.name, second: other.name }),
    notice,
    command(t("merge.keep", other), () => merge(other, one)),
    command(t("merge.keep", one), () => merge(one, other)),
  ]);
}

/** @param {SeasonController} season @param {Member} who */
const openMerging = (season, who) =>
  openPeople({
    title: t("merge.title", who),
    detail: t("merge.choose"),
    people: season.people.filter(({ name, member }) => name && member !== who.member),
    like: who.name,
    choose: (other) => askWhichStays(season, who, other),
  });

/** What one of each status can become. */
const STATUSES = /** @type {const} */ ({
  member: ["retired", "guest"],
  retired: ["member"],
  guest: ["member"],
});

/** @param {SeasonController} season @param {Member} who */
export function openMember(season, who) {
  const { member, name, player, status, nights } = who;
  const input = html("input", { type: "text", value: name, spellcheck: "false", maxlength: 50 });
  const spellings = season.view.spellings.filter((one) => one.into === member && one.name);
  /** @param {string} key @param {() => unknown} open */
  const leading = (key, open) =>
    button(t(key), () => {
      dialog.close();
      open();
    });
  const dialog = openForm(memberText(who), (command, notice) => {
    /** @param {string} label @param {SeasonAction} action */
    const change = (label, action) => command(label, () => season.send(action));
    const rename = () =>
      season.send({ kind: "rename", member, name: input.value }).catch((error) => {
        // Correcting a name to another's is the natural way to ask for a merge.
        const { code, details } = refusalOf(error);
        const other = season.people.find((one) => one.member === details.member);
        if (code !== "member_exists" || !other) throw error;
        dialog.close();
        askWhichStays(season, who, other);
      });
    const commands = [
      name && leading("merge.start", () => openMerging(season, who)),
      ...spellings.map((one) =>
        change(t("merge.undo", one), { kind: "unmerge", member: one.member }),
      ),
      ...STATUSES[status].map((to) =>
        change(t(`member.${status}_to_${to}`), { kind: "status", member, status: to }),
      ),
      isFree(who) && !season.own && change(t("linking.start"), { kind: "ask", member }),
      player && leading("member.unlink", () => askAbout(season, who, "unlink")),
      name && leading("member.anonymise", () => askAbout(season, who, "anonymise")),
      !nights && leading("member.remove", () => askAbout(season, who, "remove")),
    ];
    return [
      name
        ? form(
            "renaming",
            field(t("standings.name"), input),
            command(t("names.save"), rename, "primary"),
          )
        : aside(t("member.is_anonymous")),
      notice,
      html("div", { class: "commands" }, ...commands),
    ];
  });
}
