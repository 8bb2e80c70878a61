"""Tileyard's games for Gymnasium, PettingZoo and search. Importing it registers them."""

from . import registry
from ._native import VERSION, Level, State
from .bots import export_function, export_policy
from .env import GameEnv
from .games import GAMES, generate_level, load_level, parse_level, state_from_observation
from .layout import Layout
from .multiagent import ParallelGame, TurnBasedGame
from .selfplay import SelfPlay
from .vector import GameVectorEnv

__version__ = VERSION
__all__ = [
    "GAMES",
    "GameEnv",
    "GameVectorEnv",
    "Layout",
    "Level",
    "ParallelGame",
    "SelfPlay",
    "State",
    "TurnBasedGame",
    "export_function",
    "export_policy",
    "generate_level",
    "load_level",
    "parse_level",
    "state_from_observation",
]

registry.register_all()
