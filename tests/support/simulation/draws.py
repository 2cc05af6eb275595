"""What the rules draw. A rule picks by numbers, so its draws do not depend on the club's state."""

from hypothesis import strategies as st

ANY = st.integers(0, 11)
CLOCK = {"delay": 0, "reserve": 60}
TERMS = st.sampled_from([{}, {"clock": CLOCK}, {"slow": True}])
LENGTH = st.sampled_from([1, 5])
FORMAT = st.sampled_from(["league", "knockout", "swiss", "groups"])
TURNS = st.sampled_from([3, 1, 0, -1])  # with -1 the second player does not sit down


def pick(things, number):
    """One of the things, counted from the latest, or None."""
    things = list(things)
    return things[-1 - number % len(things)] if things else None
