"""A bot's hash chains. They follow from its dice key, so a restart finds them again."""

import hmac

from tavla.formats.proof import hashed_link
from tavla.table.schemas import TableView

_LENGTH = 8192  # more throws than a match to 25 has


class OwnChain:
    """The chain of the bot's seat at one table."""

    def __init__(self, dice_key: bytes) -> None:
        self._key = dice_key
        self._made: dict[str, list[str]] = {}

    def head(self, table: TableView, start: int = 0) -> str:
        """The head of the chain whose first link has the number `start`."""
        return self._values(table, start)[0]

    def answer(self, table: TableView) -> dict[str, str]:
        """The `link` for the next throw if it is due, or for a chain that is lost a new `head`."""
        if not table["chains"]:
            return {}
        chain = table["chains"]["seats"][table["you"][0]]
        number = table["throws"] + len(table["results"])
        if chain and not chain["ended"]:
            if not chain["due"]:
                return {}
            values, depth = self._values(table, chain["start"]), number - chain["start"] + 1
            if values[0] == chain["head"] and depth <= _LENGTH:
                return {"link": values[depth]}
        has_had_new_chain = chain and chain["start"]
        return {} if has_had_new_chain else {"head": self.head(table, number + 1)}

    def _values(self, table: TableView, start: int) -> list[str]:
        """The head, and then the links. They depend on the server's hash, which so comes first."""
        assert table["proof"]
        name = f"{table['id']}:{table['proof']['commitment']}:{start}"
        if name not in self._made:
            values = [hmac.digest(self._key, name.encode(), "sha256").hex()]
            for _ in range(_LENGTH):
                values.append(hashed_link(values[-1]))
            self._made[name] = values[::-1]
        return self._made[name]
