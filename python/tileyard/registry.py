"""The games' names in Gymnasium and PettingZoo."""

import gymnasium
import pettingzoo

from .games import GAMES

IDS = {
    "maze": "tileyard/Maze-v0",
    "botmod": "tileyard/BotMod-v0",
    "ctf": "tileyard/CaptureTheFlag-v0",
    "pipes": "tileyard/Pipes-v0",
}


def register_all() -> None:
    for game, name in IDS.items():
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="tileyard.env:GameEnv",
                vector_entry_point="tileyard.vector:GameVectorEnv",
                kwargs={"game": game},
                # The engine makes these checks itself, in less time than a wrapper takes to call.
                order_enforce=False,
                disable_env_checker=True,
            )
        # Older PettingZoos have no registry.
        if GAMES[game].teams and hasattr(pettingzoo, "register"):
            kind, env = (
                ("parallel", "ParallelGame")
                if GAMES[game].simultaneous
                else ("aec", "TurnBasedGame")
            )
            pettingzoo.register(kind, name, f"tileyard.multiagent:{env}", kwargs={"game": game})
