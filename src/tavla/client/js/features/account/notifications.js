// The card for this device's notifications. The static site is built without what it loads.

import { ActionCard } from "../../components/page/action-card.js";
import { t } from "../../ui/text.js";

/** @param {AbortSignal} signal */
export function notificationsCard(signal) {
  const card = new ActionCard(t("push.title"), t("push_card.detail"));
  card.element.classList.add("notifications");
  import("../../components/push/card.js").then(
    ({ fillCard }) => fillCard(card, signal),
    () => card.notice.show(t("error.offline")),
  );
  return card.element;
}
