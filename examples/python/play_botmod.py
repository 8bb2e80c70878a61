"""Play BotMod in a pygame window, through the package.

    pip install ".[render]"
    python examples/python/play_botmod.py "skis medium"

The arrow keys drive, H lets the built-in master make a move, U undoes, and Escape quits.
"""

import sys

import pygame
import tileyard
from tileyard.paint import Painter

DIRECTIONS = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
}


def play(build: str) -> tileyard.State:
    history = [tileyard.State(tileyard.load_level("botmod"))]
    history[0].step(f"build {build}")
    window, painter = pygame.display.set_mode((800, 600), pygame.RESIZABLE), Painter()
    while True:
        state = history[-1]
        pygame.display.set_caption(f"BotMod: you {state.result}" if state.result else "BotMod")
        painter.paint(state, window)
        pygame.display.flip()

        event = pygame.event.wait()
        key = event.key if event.type == pygame.KEYDOWN else 0
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            return state
        if key == pygame.K_u and len(history) > 1:
            history.pop()
        elif state.result is None:
            action = state.advice("master") if key == pygame.K_h else DIRECTIONS.get(key, "")
            if action in state.legal():
                history.append(state.copy())
                history[-1].step(action)


if __name__ == "__main__":
    pygame.display.init()
    try:
        print(play(" ".join(sys.argv[1:]) or "wheels small"))
    except ValueError as error:
        sys.exit(str(error))
