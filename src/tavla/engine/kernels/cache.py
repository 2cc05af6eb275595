"""A small table of values already worked out.

A value depends on its key alone, so the table changes how long a search takes and never
what it finds.
"""

from tavla.engine.kernels.jit import inlined
from tavla.engine.kernels.layout import CACHE_ENTRIES, Chances, Scratch


@inlined
def is_cached(scratch: Scratch, key: int) -> bool:
    """Whether `cached` has a value for the key."""
    found: bool = scratch.cache_keys[key & CACHE_ENTRIES - 1] == key
    return found


@inlined
def cached(scratch: Scratch, key: int) -> Chances:
    """The value last remembered in the key's place."""
    values, place = scratch.cache_values, key & CACHE_ENTRIES - 1
    return values[place, 0], values[place, 1], values[place, 2]


@inlined
def remember(scratch: Scratch, key: int, chances: Chances) -> Chances:
    """Keep a value, in place of whatever was there, and pass it on."""
    values, place = scratch.cache_values, key & CACHE_ENTRIES - 1
    scratch.cache_keys[place] = key
    values[place, 0], values[place, 1], values[place, 2] = chances
    return chances
