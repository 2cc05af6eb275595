"""Lists the set bits of a mask, such as the units that fire."""

from typing import Any

import numpy as np

from tavla.engine.compiler.intrinsics import bit_count, lowest_bit, without_lowest_bit
from tavla.engine.compiler.jit import inlined

AT_ONCE = 12
"""A list needs room for so many entries past its end."""


@inlined
def list_bits(mask: int, first: int, out: Any, listed: int) -> int:
    """Append `first` + the index of each set bit to a list, and return its new length.

    Entries are written in groups, needed or not: a branch for each bit is mostly mispredicted.
    """
    length: int = listed + bit_count(mask)
    while True:
        for _ in range(AT_ONCE):
            out[np.uint64(listed)] = first + lowest_bit(mask)
            mask, listed = without_lowest_bit(mask), listed + 1
        if not mask:
            return length
