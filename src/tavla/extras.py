"""The optional parts, and what to say when one is not installed."""

import importlib.util

from tavla.rules.errors import TavlaError

_EXTRAS = {
    "postgres": ("psycopg", "PostgreSQL"),
    "cluster": ("distributed", "--scheduler"),
    "rl": ("pettingzoo", "tavla.rl"),
}


class MissingExtraError(TavlaError, ImportError):
    """An optional part was asked for that is not installed."""


def require_extra(extra: str) -> None:
    """Refuse, with the command that installs it."""
    module, feature = _EXTRAS[extra]
    try:
        importlib.import_module(module)
    except ImportError:
        from tavla.installation import install_command  # it would slow `import tavla`

        others = {name: other for name, (other, _) in _EXTRAS.items() if name != extra}
        present = [name for name, other in others.items() if importlib.util.find_spec(other)]
        advice = f"run: {install_command(extra, present)}"
        raise MissingExtraError(f"{feature} needs tavla[{extra}]; {advice}") from None
