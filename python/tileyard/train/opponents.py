"""Who the learner plays in a team game: two built-in bots, and its recent and earlier selves."""

import random

from .league import League

FIRST = ("rookie", "veteran", *["random"] * 14)
"""The opponents at the start. Policies replace `random`."""
_RECENT, _EARLIER = range(2, 11), range(11, 16)
_MOST_KEPT, _ROUNDS_BETWEEN_KEPT = 48, 20


def refresh(league: League, round_number: int, latest: bytes, earlier: list[bytes]) -> None:
    """After a round of learning, seat the latest weights, and now and then some earlier ones.

    Playing earlier selves keeps a policy from forgetting how to beat what it has moved on from.
    """
    league.set_opponent(_RECENT[round_number % len(_RECENT)], latest)
    if round_number % _ROUNDS_BETWEEN_KEPT == 0:
        if len(earlier) == _MOST_KEPT:
            del earlier[random.randrange(_MOST_KEPT)]
        earlier.append(latest)
    if earlier and round_number % 2 == 0:
        league.set_opponent(random.choice(_EARLIER), random.choice(earlier))
