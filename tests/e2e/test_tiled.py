"""Tiled maps in and out, checked against the Tiled editor itself."""

import base64
import gzip
import json
import re
import struct
import subprocess
import zlib

import pytest

LEVELS = {"maze": "cellar", "botmod": "classic", "ctf": "classic"}
ROWS = ["#######", "#S#...#", "#.#.#.#", "#...#GE", "#######"]
GIDS = [1 if tile == "#" else 2 for tile in "".join(ROWS)]
FLIPPED, TURNED = 0x80000000, 0x30000000
TILES = '<tile id="0" type="Wall"/><tile id="1" class="floor"/>'
OBJECTS = """<object name="start" x="16" y="16" width="16" height="16"/>
<object name="Murdoc" type="guard" x="88.5" y="56"><point/></object>
<object gid="2" name="exit" x="96" y="64" width="16" height="16"/>"""


def tmx(data, tileset=f'<tileset firstgid="1">{TILES}</tileset>', more="", size=(7, 5)):
    area = 'width="{}" height="{}"'.format(*size)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" {area} tilewidth="16" tileheight="16">
{tileset}
<layer name="ground" {area}>{data}</layer>{more}
<objectgroup name="things">{OBJECTS}</objectgroup>
</map>"""


def csv(gids):
    return f'<data encoding="csv">{",".join(map(str, gids))}</data>'


def packed(gids, compression):
    raw = struct.pack(f"<{len(gids)}I", *gids)
    squeeze = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": bytes}[compression]
    text = base64.b64encode(squeeze(raw)).decode()
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'


def read(tileyard, text, *flags, code=0):
    (tileyard.folder / "map.tmx").write_text(text)
    return tileyard("convert", "map.tmx", *flags, code=code)


def rows_of(done):
    return done.stdout.split("map:\n")[1].split()


def run_tiled(tileyard, *command):
    env = tileyard.env | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, cwd=tileyard.folder, env=env, check=True, timeout=120)


@pytest.mark.parametrize("game", LEVELS)
@pytest.mark.parametrize(("ours", "theirs"), [("a.tmx", "b.tmj"), ("a.tmj", "b.tmx")])
def test_a_level_survives_being_saved_again_by_tiled(tileyard, game, ours, theirs):
    flags = [LEVELS[game], "--game", game, "--set", 'name=<Zoë & "Al">']
    flags += {"ctf": ["--set", "chain_mines=on", "--set", "mines=5,5 6,6"]}.get(game, [])
    tileyard("convert", *flags, "-o", ours)
    run_tiled(
        tileyard, "tiled", "--export-map", "json" if theirs[-1] == "j" else "tmx", ours, theirs
    )
    clean = tileyard("convert", *flags).stdout
    assert tileyard("convert", ours).stdout == clean
    again = tileyard("convert", theirs)
    assert (again.stdout, again.stderr) == (clean, "")


def test_tiled_draws_an_exported_map_with_our_tileset(tileyard):
    (tileyard.folder / "pit.level").write_text("game: maze\nmap:\n" + "\n".join(ROWS))
    tileyard("convert", "pit.level", "-o", "pit.tmx")
    run_tiled(tileyard, "tmxrasterizer", "pit.tmx", "pit.bmp")
    picture = (tileyard.folder / "pit.bmp").read_bytes()
    start, width, height, bits = struct.unpack_from("<I4xii2xH", picture, 10)
    assert (width, height, bits) == (7 * 32, 5 * 32, 24)

    def colour(x, y):
        place = start + 3 * ((height - 1 - (32 * y + 16)) * width + 32 * x + 6)
        return picture[place : place + 3][::-1].hex()

    expected = {"#": "5b4a42", ".": "d9c9a3", "S": "2f8f4e", "G": "c0392b", "E": "2d6fc4"}
    assert [[colour(x, y) for x in range(7)] for y in range(5)] == [
        [expected[tile] for tile in row] for row in ROWS
    ]


@pytest.mark.parametrize("form", ["csv", "elements", "", "zlib", "gzip"])
def test_every_layer_format_reads_alike_whatever_is_flipped(tileyard, form):
    gids = [gid | (0, FLIPPED, TURNED)[i % 3] for i, gid in enumerate(GIDS)]
    elements = "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in gids) + "</data>"
    data = {"csv": csv(gids), "elements": elements}.get(form) or packed(gids, form)
    assert rows_of(read(tileyard, tmx(data))) == ROWS


@pytest.mark.parametrize("compression", ["zlib", "gzip"])
def test_tileds_own_compressed_and_infinite_maps_are_read(tileyard, compression):
    tileyard("convert", "cellar", "--game", "maze", "-o", "ours.tmj")
    ours = json.loads((tileyard.folder / "ours.tmj").read_text())
    layer = ours["layers"][0]
    data = re.search(r"\n  (.*)\n", packed(layer.pop("data"), compression))[1]
    chunk = {"x": -16, "y": 32, "width": 15, "height": 15, "data": data}
    layer |= {"encoding": "base64", "compression": compression, "chunks": [chunk]}
    ours["layers"][1] |= {"offsetx": -16 * 32, "offsety": 32 * 32}
    (tileyard.folder / "ours.tmj").write_text(json.dumps(ours | {"infinite": True}))
    clean = tileyard("convert", "cellar", "--game", "maze").stdout
    for kind, name in [("tmx", "theirs.tmx"), ("json", "theirs.tmj")]:
        run_tiled(tileyard, "tiled", "--export-map", kind, "ours.tmj", name)
        assert compression in (tileyard.folder / name).read_text()
        assert tileyard("convert", name).stdout == clean


@pytest.mark.parametrize("name", ["tiles.tsx", "tiles.tsj"])
def test_a_tileset_may_be_a_file_beside_the_map(tileyard, name):
    tiles = [{"id": 0, "type": "floor"}, {"id": 1, "image": "art/wall.png"}]
    xml = '<tileset><tile id="0" type="floor"/>'
    xml += '<tile id="1"><image source="wall.png"/></tile></tileset>'
    (tileyard.folder / "maps/sets").mkdir(parents=True)
    (tileyard.folder / "maps/sets" / name).write_text(
        xml if name.endswith("x") else json.dumps({"tiles": tiles})
    )
    text = tmx(csv([12 - gid for gid in GIDS]), f'<tileset firstgid="10" source="sets/{name}"/>')
    (tileyard.folder / "maps/map.tmx").write_text(text)
    done = tileyard("convert", "maps/map.tmx", "--game", "maze")
    assert (rows_of(done), done.stderr) == (ROWS, "")


def test_tiles_without_names_go_by_their_numbers(tileyard):
    text = tmx(csv(GIDS), '<tileset firstgid="1" source="lost.tsx"/>')
    done = read(tileyard, text, "--legend", "wall=1,floor=2")
    assert rows_of(done) == ROWS
    assert "can't find the tileset lost.tsx" in done.stderr
    assert rows_of(read(tileyard, text)) == ROWS


def test_upper_layers_cover_lower_ones_unless_hidden(tileyard):
    walls = csv([gid % 2 for gid in GIDS])
    more = f'<group><layer width="7" height="5">{walls}</layer></group>'
    more += f'<layer name="sketch" visible="0" width="7" height="5">{csv([1] * 35)}</layer>'
    done = read(tileyard, tmx(csv([2] * 35), more=more))
    assert rows_of(done) == ROWS
    assert '"sketch", which is hidden' in done.stderr


def test_an_object_may_be_painted_as_a_tile(tileyard):
    tileyard("convert", "classic", "--game", "botmod", "-o", "map.tmj")
    document = json.loads((tileyard.folder / "map.tmj").read_text())
    person = next(t["id"] + 1 for t in document["tilesets"][0]["tiles"] if t["type"] == "person")
    document["layers"].append(document["layers"][0] | {"data": [0] * 99 + [person]})
    (tileyard.folder / "map.tmj").write_text(json.dumps(document))
    done = tileyard("convert", "map.tmj")
    assert "people: 9,9 2,0 7,2 4,6 9,6\n" in done.stdout
    assert rows_of(done)[9] == "GGGGGGGGIR"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx(csv(GIDS[1:])), "map.tmx:4: a layer of 7 by 5 holds only 34"),
        (tmx(packed([1] * 2_000_000, "zlib")), "holds more than its 35 tiles"),
        (tmx(csv(GIDS), size=(100_000, 100_000)), "a side is from 1 to 1024"),
        (tmx(packed(GIDS, "zstd")), "set the tile layer format"),
        (tmx(packed(GIDS, "").replace('""', '"zlib"')), "damaged"),
        (tmx(csv(GIDS), more="<group>" * 1000), "nested more than 32 deep"),
        (tmx(csv(GIDS)).replace("orthogonal", "hexagonal"), "this map is hexagonal"),
        (tmx(csv(GIDS)).replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map'), "no entities"),
        (tmx(csv(GIDS))[:-10], "not valid XML"),
        (tmx(csv(GIDS)).replace('x="88.5"', 'x="885"'), "off the map"),
        ("<?xml version='1.0'?><svg/>", "not a Tiled <map>"),
    ],
    ids=range(11),
)
def test_a_broken_or_oversized_map_is_refused_with_the_reason(tileyard, text, message):
    assert message in read(tileyard, text, code=2).stderr


def test_a_game_without_a_grid_has_no_tiled_form(tileyard):
    done = tileyard("convert", "two-valleys", "--game", "pipes", "-o", "a.tmx", code=2)
    assert "no Tiled form" in done.stderr
    assert not (tileyard.folder / "a.tmx").exists()
