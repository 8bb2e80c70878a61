"""Rating a policy against the built-in bots."""

from collections.abc import Sequence

import torch

from .._native import MATCH_SHARPNESS, Level
from ..games import GAMES
from ..layout import Bytes
from .league import League
from .policy import Policy, draw_picks

# The number of games against each. The master thinks for far longer than the network does.
_RUNGS = {"random": 50, "rookie": 200, "veteran": 200, "master": 30}


@torch.no_grad()
def outcomes_of(policy: Policy, league: League) -> Bytes:
    """Play one episode of each game."""
    rows = league.start(once=True)
    while not rows.ended.all():
        picks = draw_picks(policy(*policy.tensors(rows))[0], MATCH_SHARPNESS)
        rows = league.step(picks.numpy(force=True))
    return rows.outcomes[league.first_rows]


def rate(policy: Policy, levels: Sequence[Level], step_limit: int, seed: int) -> dict[str, float]:
    """In a solo game, the share of the levels that are won.

    In a team game, the score against each bot, with a draw as half, up to the first that it doesn't
    beat. Their sum is the "rating": 2.5 beats two bots every time, and is level with the third.
    """
    if not GAMES[policy.game].teams:
        return {
            "won": float(
                (
                    outcomes_of(
                        policy, League(levels, len(levels), step_limit=step_limit, seed=seed)
                    )
                    > 0
                ).mean()
            )
        }
    scores = {}
    for bot, games in _RUNGS.items():
        scores[bot] = (
            float(
                outcomes_of(
                    policy, League(levels, games, [bot], step_limit=step_limit, seed=seed)
                ).mean()
                + 1
            )
            / 2
        )
        if scores[bot] < 0.5:
            break
    return scores | {"rating": sum(scores.values())}
