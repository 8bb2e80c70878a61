"""The layouts in docs/trainers/observations.md, worked out afresh from what a bot is sent."""

import numpy as np
import pytest
import tileyard


def positions(game, steps=150, **settings):
    """Each position of some random play: its JSON, its options, and the fields of its arrays."""
    kind = tileyard.SelfPlay if tileyard.GAMES[game].teams else tileyard.GameVectorEnv
    games = kind(game, 4, **settings)
    games.reset(seed=0)
    games.action_space.seed(0)
    for _ in range(steps):
        observations = games.step(games.random_actions())[0]
        for index in range(4):
            state = games.game_state(index)
            fields = games.layout.split(observations[index])
            yield (
                state.observation(),
                state.level.options,
                {k: v.tolist() for k, v in fields.items()},
            )


def offset(to, at, sign=1):
    return [sign * (to[0] - at[0]), sign * (to[1] - at[1])]


def view(seen, at, side, cell, sign=1):
    def tile(x, y):
        return (
            seen["map"][y][x] if 0 <= y < len(seen["map"]) and 0 <= x < len(seen["map"][0]) else ""
        )

    span = [sign * step for step in range(-(side // 2), side // 2 + 1)]
    squares = [[[at[0] + x, at[1] + y] for x in span] for y in span]
    return [[cell(square, tile(*square)) for square in row] for row in squares]


@pytest.mark.parametrize("side", [7, 9])
def test_the_maze_layout(side):
    woke = set()
    for seen, _, fields in positions("maze", 400, view=side, pool=8, size=(7, 7)):

        def cell(square, tile, seen=seen):
            distance = sum(map(abs, offset(square, seen["guard"])))
            if tile != ".":
                return 1
            if square in seen["items"].values():
                return 5
            if not seen["asleep"] and distance <= 1:
                return 3 - distance
            return 4 * (square == seen["exit"])

        at, items = seen["player"], ["needle", "tube", "ether"]
        assert fields == {
            "view": view(seen, at, side, cell),
            "items": [offset(seen["items"].get(item, at), at) for item in items],
            "guard": offset(seen["guard"], at),
            "exit": offset(seen["exit"], at),
            "position": at,
            "holding": [item in seen["holding"] for item in items],
            "asleep": [seen["asleep"]],
        }
        woke.add(seen["asleep"])
    assert woke == {True, False}


def test_the_botmod_layout():
    for seen, _, fields in positions("botmod"):

        def cell(square, tile, seen=seen):
            terrain = ["", "G", "R", "I"].index(tile)
            return terrain + 4 * (square in seen["people"]) + 8 * (square == seen["base"])

        at, people = seen["robot"], seen["people"]
        assert fields == {
            "view": view(seen, at, 7, cell),
            "people": [offset(person, at) for person in people] + [[0, 0]] * (8 - len(people)),
            "base": offset(seen["base"], at),
            "position": at,
            "power": [127 * seen["power"] // 150, min(seen["power"], 127)],
            "build": [
                [None, "wheels", "tracks", "skis"].index(seen["traction"]),
                [None, "small", "medium", "large"].index(seen["bay"]),
            ],
            "passengers": [seen["passengers"]],
            "waiting": [len(people)],
        }


def ctf_fields(seen, options, name):
    me, players = seen["players"][name], seen["players"]
    team, enemy = ("red", "blue") if me["team"] == "red" else ("blue", "red")
    sign, corner = (1, [0, 0]) if team == "red" else (-1, [11, 11])
    at = me["at"] or me["spawn"]

    def cell(square, tile):
        terrain = {".": 0, team[0]: 32, enemy[0]: 64}.get(tile, 16)
        standing = sum(4 if p["team"] == team else 8 for p in players.values() if p["at"] == square)
        return terrain + standing + (square in seen["mines"]) + 2 * (square in seen["food"])

    def row(seat, origin):
        player = players[seat]
        return [
            *offset(player["at"] or player["spawn"], origin, sign),
            player["lives"],
            options["gun_charge"] - player["gun"],
            options["mine_charge"] - player["mine"],
            player["respawn_in"],
            any(flag["carrier"] == seat for flag in seen["flags"].values()),
            int(seat[-1]) - 1,
        ]

    left = options["max_ticks"] - seen["step"]
    return {
        "view": view(seen, at, 11, cell, sign),
        "self": row(name, corner),
        "enemy_flag": offset(seen["flags"][enemy]["at"], at, sign),
        "own_flag": offset(seen["flags"][team]["at"], at, sign),
        "home": offset(me["spawn"], at, sign),
        "time": [127 * left // options["max_ticks"], min(left, 127)],
        "players": [row(f"{side}{n}", at) for side in (team, enemy) for n in (1, 2, 3)],
    }


def test_the_capture_the_flag_layout():
    lively = {"respawn": 3, "food_min": 2, "food_max": 4, "max_ticks": 140}
    for seen, options, fields in positions("ctf", 60, level="classic", options=lively):
        for seat, name in enumerate(seen["players"]):
            assert {k: v[seat] for k, v in fields.items()} == ctf_fields(seen, options, name)


def test_the_pipes_layout():
    for seen, options, fields in positions("pipes"):
        if seen["result"]:
            continue
        elements, pipes, seats = (list(seen[key]) for key in ("elements", "pipes", "players"))

        def index(names, name):
            return names.index(name) if name in names else -1

        def who(key, pipe, players=seen["players"], seats=seats):
            return next((i for i, seat in enumerate(seats) if players[seat][key] == pipe), -1)

        ports = {e: [p for p in pipes if e in seen["pipes"][p]["ends"]] for e in elements}
        element_rows = [
            [
                *(e.get("tank", 0), e.get("water", 0)),
                *(["spring", "pump", "cistern"].index(e["kind"]), e["ports"]),
                *(index(pipes, e.get("in")), index(pipes, e.get("out"))),
                *(e.get("broken", 0), e.get("pumps", 0), len(ports[name])),
            ]
            for name, e in seen["elements"].items()
        ]
        pipe_rows = [
            [
                p["capacity"],
                p["water"],
                0,
                0,
                0,
                *(index(elements, end) for end in p["ends"]),
                who("end", name),
                who("on", name),
                p["leaking"],
            ]
            for name, p in seen["pipes"].items()
        ]
        players = [
            [
                index(pipes, p["on"]) if p["on"] in pipes else elements.index(p["on"]) - 64,
                index(pipes, p["end"]),
                p["pump"],
                0,
            ]
            for p in seen["players"].values()
        ]
        seat = seats.index(next(iter(seen["legal"])))
        here = seen["players"][seats[seat]]["on"]
        attached = [pipes.index(pipe) for pipe in ports.get(here, [])]
        ends = [index(elements, end) for end in seen["pipes"].get(here, {"ends": [0, 0]})["ends"]]
        lead = (seen["delivered"] - seen["spilled"]) * (-1) ** seat
        no_element, no_pipe = [[0] * 9], [[0] * 10]
        assert fields == {
            "elements": (element_rows + no_element * 16)[:16],
            "pipes": (pipe_rows + no_pipe * 32)[:32],
            "element": (element_rows + no_element)[index(elements, here)],
            "ports": ([pipe_rows[pipe] for pipe in attached] + no_pipe * 8)[:8],
            "pipe": (pipe_rows + no_pipe)[index(pipes, here)],
            "ends": [(element_rows + no_element)[end] for end in ends],
            "port_pipes": (attached + [-1] * 8)[:8],
            "players": players + [[0] * 4] * 4,
            "self": players[seat],
            "status": [
                seat % 2,
                seat,
                seen["actions_left"],
                options["rounds"] - seen["round"],
                *np.clip([lead, int(lead / 16)], -128, 127).tolist(),
            ],
        }
