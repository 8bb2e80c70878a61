/* tileyard convert: any level that can be read, in clean form or as a Tiled map. */
#include "cli/cli.h"
#include "formats/tiled/tiled.h"
#include "system/files.h"

#ifdef TY_HAVE_TILED
/* A picture that is already there may have been repainted, so it stays. */
static bool save_tileset(const ty_level *level, const char *map_path, const char *image,
                         ty_error *error) {
    ty_text path = {0}, picture = {0};
    ty_text_printf(&path, "%.*s%s", (int)(ty_path_name(map_path) - map_path), map_path, image);
    const bool ok = ty_path_exists(ty_text_string(&path)) ||
                    (ty_write_tileset(level->game->importer, &picture, error) &&
                     ty_file_write(ty_text_string(&path), picture.data, picture.length, error));
    ty_text_free(&picture);
    ty_text_free(&path);
    return ok;
}

static bool save_tiled(const ty_level *level, const char *path, bool as_xml, ty_error *error) {
    if (!level->game->importer)
        return ty_reject(error, 0,
                         "%s is not played on a grid, so it has no Tiled form; use .level",
                         level->game->name);
    ty_text image = {0}, map = {0};
    ty_text_printf(&image, "tileyard-%s.png", level->game->name);
    const bool ok = ty_write_tiled(level, as_xml, ty_text_string(&image), &map, error) &&
                    ty_file_write(path, map.data, map.length, error) &&
                    save_tileset(level, path, ty_text_string(&image), error);
    ty_text_free(&map);
    ty_text_free(&image);
    return ok;
}
#else
static bool save_tiled(const ty_level *level, const char *path, bool as_xml, ty_error *error) {
    (void)level;
    (void)as_xml;
    return ty_fail(error, "this build can't write Tiled maps such as %s: it needs Expat and zlib",
                   path);
}
#endif

static const ty_file_kind *kind_of(const char *path) {
    const ty_span ending = ty_span_of(path ? ty_path_ending(path) : "");
    if (ty_span_is(ending, ".tmx"))
        return &ty_tmx_file;
    return ty_span_is(ending, ".tmj") ? &ty_tmj_file : &ty_level_file;
}

static bool save(const ty_level *level, const char *path, ty_text *out, ty_error *error) {
    if (kind_of(path) != &ty_level_file)
        return save_tiled(level, path, kind_of(path) == &ty_tmx_file, error);
    ty_level_write(level, false, out);
    return ty_cli_write(path, out, error);
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    const ty_game *game = NULL;
    const char *output = ty_flag_value(arguments, "-o");
    if (!ty_cli_game_flag(arguments, &game, error) ||
        !ty_cli_check_output(arguments, "-o", kind_of(output), error))
        return false;
    ty_text source = {0};
    ty_level *level = ty_cli_level_named(arguments, game, arguments->operands[0], &source, error);
    /* The operand may be the name of one of the user's levels, and not its path. */
    const bool is_source =
        level && output && source.length > 0 && ty_same_file(source.data, output);
    if (is_source)
        ty_reject(error, 0, "-o would replace %s, which the command reads; choose another name",
                  output);
    const bool ok = level && !is_source && save(level, output, &result->out, error);
    ty_text_free(&source);
    ty_level_free(level);
    return ok;
}

static const ty_flag flags[] = {
    {"--game", "GAME", "the game that the file is for, if it doesn't say"},
    {"--legend", "SPEC", "what a foreign grid's characters mean: wall=.,floor=space,start=@0:1"},
    {"--set", "KEY=VALUE", "set one of the level's options or keys", .repeats = true},
    TY_ENCODING_FLAG,
    {"-o", "FILE", "write to a file; one ending in .tmx or .tmj is a Tiled map"},
    {0}};

const ty_command ty_command_convert = {
    .name = "convert",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "check a level and print it in clean form",
    .details = "FILE may be a level, a plain grid of characters, CSV, JSON, a list copied from a "
               "program, or a Tiled map. What a foreign grid's characters mean is worked out from "
               "its shape. Whatever was assumed goes to standard error; where two readings are "
               "plausible, nothing is converted, and the message has a --legend to try.",
    .example = "tileyard convert labyrinth.txt --game maze -o labyrinth.level\n"
               "tileyard convert terrain.csv --game botmod --set base=6,3 --set 'people=2,0 7,2'\n"
               "tileyard convert classic --game ctf -o classic.tmx",
    .flags = flags,
    .run = run,
};
