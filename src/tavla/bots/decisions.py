"""What a bot does at a table, which follows from the table alone."""

from typing import Any, NamedTuple

from tavla.table.claims import MATCH_CLAIM_SECONDS
from tavla.table.schemas import TableView

RESULT_SECONDS = 20.0  # for which a person may look at a game's end, unless she goes on herself


class Plan(NamedTuple):
    """An action, without its play or link, to take if the table stays as it is for so long."""

    action: dict[str, Any]
    seconds: float = 0


def terms_of(table: TableView) -> dict[str, Any]:
    """A table's setup, which is JSON here."""
    return table["setup"]  # type: ignore[return-value]


def plan_for(table: TableView, quiet_seconds: float = 0) -> Plan | None:
    """The bot's next action, if any. The table has not changed for `quiet_seconds`."""
    own, phase = table["you"][0], table["phase"]
    if not table["seats"][own]["ready"]:
        return Plan({"kind": "sit", "chained": True})
    if table["claim"] and table["seats"][1 - own]["gone"]:
        return Plan({"kind": "claim"})
    is_awaited = table["awaited"] == own
    if (phase == "roll" and is_awaited) or (phase == "opening" and table["awaited"] != 1 - own):
        return Plan({"kind": "throw"})
    if phase == "play" and is_awaited:
        return Plan({"kind": "play"})
    if phase == "answer" and is_awaited:
        # An answer is asked only while a mars is possible, which counts unless one point is enough.
        wins = table["score"][own] + 1 >= terms_of(table)["length"]
        return Plan({"kind": "answer", "accept": wins})
    if phase == "next_game":
        return Plan({"kind": "next_game"}, RESULT_SECONDS - quiet_seconds)
    if table["claim_in"] is not None and table["can_be_lost_whole"]:
        # A friendly match waits for her. For one game the bot waits as long as for a whole match.
        patience = MATCH_CLAIM_SECONDS - quiet_seconds if table["claim"] == "game" else 0
        return Plan({"kind": "claim"}, max(table["claim_in"], patience))
    return None
