"""The one choice that the rules leave open."""

from dataclasses import dataclass

from tavla.rules.errors import TavlaError, quoted


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`hit_and_run=True` lets a checker run on after hitting in its own home board."""

    hit_and_run: bool = False

    def __post_init__(self) -> None:
        if self.hit_and_run not in (True, False):
            raise TavlaError(f"hit_and_run is True or False, not {quoted(self.hit_and_run)}")


def rules_or_default(rules: Rules | None) -> Rules:
    """The rules that a caller gave, or Tavla's own."""
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise TavlaError(f"rules must be a tavla.Rules, not {quoted(rules)}")
    return rules
