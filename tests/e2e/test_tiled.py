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


def draw(tileyard, name):
    """Tiled's own picture of a map with 32-pixel tiles, as the colour of each square."""
    run_tiled(tileyard, "tmxrasterizer", name, "drawn.bmp")
    picture = (tileyard.folder / "drawn.bmp").read_bytes()
    start, width, height, bits = struct.unpack_from("<I4xii2xH", picture, 10)
    assert bits == 24

    def colour(x, y):
        place = start + 3 * ((height - 1 - (32 * y + 16)) * width + 32 * x + 6)
        return picture[place : place + 3][::-1].hex()

    return [[colour(x, y) for x in range(width // 32)] for y in range(height // 32)]


def test_tiled_draws_an_exported_map_with_our_tileset(tileyard):
    (tileyard.folder / "pit.level").write_text("game: maze\nmap:\n" + "\n".join(ROWS))
    tileyard("convert", "pit.level", "-o", "pit.tmx")
    expected = {"#": "5b4a42", ".": "d9c9a3", "S": "2f8f4e", "G": "c0392b", "E": "2d6fc4"}
    assert draw(tileyard, "pit.tmx") == [[expected[tile] for tile in row] for row in ROWS]


ALIGNMENTS = "topleft top topright left center right bottomleft bottom bottomright unspecified"
PERSON, PERSON_COLOUR = 5, "b7791f"


def people_tileset(attributes="", more=""):
    return f"""<tileset name="people" tilewidth="32" tileheight="32" {attributes}>{more}
<image source="tileyard-botmod.png" width="192" height="32"/>
<tile id="{PERSON}" type="person"/></tileset>"""


def saved_by_tiled(tileyard, tilesets, layers):
    """BotMod's classic level with other people in it, as we wrote it and as Tiled saves it."""
    tileyard("convert", "classic", "--game", "botmod", "--set", "people=9,9", "-o", "a.tmx")
    text = (tileyard.folder / "a.tmx").read_text()
    text = text.replace(" <layer", tilesets + "<layer").replace("</map>", layers + "</map>")
    (tileyard.folder / "a.tmx").write_text(text)
    run_tiled(tileyard, "tiled", "--export-map", "tmx", "a.tmx", "b.tmx")
    run_tiled(tileyard, "tiled", "--export-map", "json", "a.tmx", "b.tmj")
    levels = {tileyard("convert", name).stdout for name in ["a.tmx", "b.tmx", "b.tmj"]}
    assert len(levels) == 1
    level = levels.pop()
    return re.search("people: 9,9 (.*)", level)[1].split(), level.split("map:\n")[1].split()


def people_drawn(tileyard):
    # The program that draws maps can't read XML templates, so Tiled fills them in first.
    run_tiled(tileyard, "tiled", "--detach-templates", "--export-map", "tmx", "b.tmx", "c.tmx")
    rows = enumerate(draw(tileyard, "c.tmx"))
    squares = {f"{x},{y}" for y, row in rows for x, c in enumerate(row) if c == PERSON_COLOUR}
    return squares - {"9,9"}


def test_a_tile_object_is_where_tiled_draws_it_whatever_its_alignment(tileyard):
    tilesets = objects = ""
    for i, alignment in enumerate(ALIGNMENTS.split()):
        x = {"left": 32, "ight": 64, "fied": 32}.get(alignment[-4:], 48)
        y = {"top": 0, "bot": 32, "uns": 32}.get(alignment[:3], 16) + 32 * i
        tilesets += people_tileset(f'firstgid="{100 + 10 * i}" objectalignment="{alignment}"')
        objects += f'<object gid="{105 + 10 * i}" x="{x}" y="{y}" width="32" height="32"/>'
    people, _ = saved_by_tiled(tileyard, tilesets, f"<objectgroup>{objects}</objectgroup>")
    assert people == [f"1,{y}" for y in range(10)]
    assert set(people) == people_drawn(tileyard)


def test_templates_offsets_and_turns_are_followed(tileyard):
    (tileyard.folder / "set.tsx").write_text(people_tileset('objectalignment="topleft"'))
    (tileyard.folder / "parts").mkdir()
    shown = {"gid": 1 + PERSON, "width": 32, "height": 32}
    template = {"type": "template", "tileset": {"firstgid": 1, "source": "../set.tsx"}}
    (tileyard.folder / "parts/p.tj").write_text(json.dumps(template | {"object": shown}))
    (tileyard.folder / "parts/p.tx").write_text(
        '<template><tileset firstgid="1" source="../set.tsx"/>'
        f'<object gid="{1 + PERSON}" width="32" height="32"/></template>'
    )
    tilesets = people_tileset('firstgid="100"', '<tileoffset x="64" y="-32"/>')
    layers = """<objectgroup>
<object template="parts/p.tx" x="32" y="32"/>
<object template="parts/p.tj" x="64" y="32"/>
<object template="parts/p.tx" x="128" y="32" rotation="90"/>
<object template="parts/p.tx" gid="6" x="128" y="64"/>
<object template="parts/p.tx" x="160" y="32" visible="0"/>
<object gid="105" x="0" y="128" width="32" height="32"/></objectgroup>
<group offsetx="32" offsety="64"><objectgroup offsetx="32">
<object gid="2147483654" x="64" y="96" width="32" height="32"/></objectgroup></group>"""
    people, _ = saved_by_tiled(tileyard, tilesets, layers)
    assert people == ["1,1", "2,1", "3,1", "4,1", "2,2", "4,4"]
    assert set(people) == people_drawn(tileyard)


def test_shapes_and_shifted_layers_land_under_their_centres(tileyard):
    ice = csv([3] * 10 + [0] * 90)
    layers = f"""<layer offsety="128" width="10" height="10">{ice}</layer><objectgroup>
<object type="person" x="64" y="64"><polygon points="0,0 -32,0 -32,-32 0,-32"/></object>
<object type="person" x="64" y="32"><polyline points="0,0 96,2.5e1"/></object>
<object name="person" x="128" y="0" width="96" height="96"><ellipse/></object>
<object x="200" y="40"><properties><property name="role" value="person"/></properties><point/>
</object></objectgroup>"""
    people, rows = saved_by_tiled(tileyard, "", layers)
    assert people == ["1,1", "3,1", "5,1", "6,1"]
    assert rows[4] == "I" * 10 != rows[0]


def test_a_map_that_is_shifted_as_a_whole_stays_whole(tileyard):
    text = tmx(csv(GIDS)).replace("<layer", '<group offsetx="32" offsety="-16"><layer')
    assert rows_of(read(tileyard, text.replace("</map>", "</group></map>"))) == ROWS


def test_a_level_of_one_row_comes_back_as_one_row(tileyard):
    level = "game: botmod\nbase: 1,0\npeople: 2,0\nmap:\n" + "G" * 25
    (tileyard.folder / "a.level").write_text(level)
    tileyard("convert", "a.level", "-o", "a.tmx")
    assert rows_of(tileyard("convert", "a.tmx")) == ["G" * 25]


def test_the_fullest_levels_come_back_from_tiled_maps(tileyard):
    squares = " ".join(f"{x},{y}" for y in range(2, 63) for x in range(64))
    rows = ["r" + "." * 63, *["." * 64] * 62, "." * 63 + "b"]
    keys = "game: ctf\nred_spawns: 0,0\nblue_spawns: 63,63\nred_flag: 1,0\nblue_flag: 62,63\n"
    level = f"{keys}mines: {squares}\nfood: {squares}\nmap:\n" + "\n".join(rows)
    (tileyard.folder / "a.level").write_text(level)
    for name in ["a.tmx", "a.tmj"]:
        tileyard("convert", "a.level", "-o", name)
        assert tileyard("convert", name).stdout == tileyard("convert", "a.level").stdout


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


def test_a_tiles_role_outweighs_its_class(tileyard):
    tile = '<tile id="{}" type="Tile"><properties><property name="role" value="{}"/>'
    tile += "</properties></tile>"
    tileset = f'<tileset firstgid="1">{tile.format(0, "wall")}{tile.format(1, "floor")}</tileset>'
    assert rows_of(read(tileyard, tmx(csv(GIDS), tileset))) == ROWS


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
        (tmx(csv(GIDS)).replace('name="start"', 'template="a.tx"'), "can't find the template a.tx"),
        (
            tmx(csv(GIDS)).replace("<object ", '<object type="wall" x="20" y="40"/><object ', 1),
            "paint it",
        ),
    ],
    ids=range(13),
)
def test_a_broken_or_oversized_map_is_refused_with_the_reason(tileyard, text, message):
    assert message in read(tileyard, text, code=2).stderr


def test_a_game_without_a_grid_has_no_tiled_form(tileyard):
    done = tileyard("convert", "two-valleys", "--game", "pipes", "-o", "a.tmx", code=2)
    assert "no Tiled form" in done.stderr
    assert not (tileyard.folder / "a.tmx").exists()
