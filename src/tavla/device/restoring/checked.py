"""The types of values that several documents have, with the checks that a file's must pass."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tavla.device.study.documents import require_date
from tavla.rules.dice import parse_roll
from tavla.study.decisions import Decision


def _checked_decision(key: str) -> str:
    decision = Decision.from_key(key)
    if decision.key != key or decision.roll != parse_roll("{}{}".format(*decision.roll)):
        raise ValueError(key)
    return key


DecisionKey = Annotated[str, Field(max_length=40), AfterValidator(_checked_decision)]
Date = Annotated[float, AfterValidator(require_date)]
