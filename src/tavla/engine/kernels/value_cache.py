"""Small tables of values already worked out: one for 0 plies, and one for 1 ply.

A value depends on its key alone, so the tables change how long a search takes and never
what it finds.
"""

from tavla.engine.compiler.jit import inlined
from tavla.engine.kernels.layout import CACHE_ENTRIES, Chances, Scratch


@inlined
def cache_place(key: int, plies: int) -> int:
    """Where a key's value is kept."""
    return plies * CACHE_ENTRIES + (key & CACHE_ENTRIES - 1)


@inlined
def cached(scratch: Scratch, place: int) -> Chances:
    """The value in a place, which belongs to the key in `scratch.cache_keys[place]`."""
    values = scratch.cache_values
    return values[place, 0], values[place, 1], values[place, 2]


@inlined
def remember(scratch: Scratch, place: int, key: int, chances: Chances) -> Chances:
    """Keep a value, in place of whatever was there, and pass it on."""
    values = scratch.cache_values
    scratch.cache_keys[place] = key
    values[place, 0], values[place, 1], values[place, 2] = chances
    return chances
