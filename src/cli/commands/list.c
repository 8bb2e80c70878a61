#include "cli/cli.h"

#include "formats/load.h"
#include "system/files.h"

static void write_level(const ty_game *game, const char *name, const char *remark, ty_text *out) {
    ty_text path = {0};
    ty_error error;
    ty_level *level =
        ty_load_level(&(ty_level_request){.game = game, .name = name, .path = &path}, &error);
    ty_text_printf(out, "    %-19s ", ty_printable_of(name).text);
    if (level) {
        ty_text_add(out, level->name);
        if (game->tiles)
            ty_text_printf(out, ", %dx%d", level->map.width, level->map.height);
        ty_text_add(out, remark);
        if (path.length > 0)
            ty_text_printf(out, ", from %s", ty_printable_of(path.data).text);
    } else {
        ty_text_add(out, "can't be played: ");
        ty_error_write(&error, out);
    }
    ty_text_add_char(out, '\n');
    ty_level_free(level);
    ty_text_free(&path);
}

static void write_levels(const ty_game *game, ty_text *out) {
    ty_shipped_level shipped;
    ty_text_add(out, "  levels:\n");
    for (int i = 0; ty_shipped_at(game, i, &shipped); i++)
        write_level(game, shipped.name, i == 0 ? " (the default)" : "", out);

    ty_text folder = {0}, files = {0};
    ty_user_level_folder(game, &folder);
    ty_folder_list(ty_text_string(&folder), &files, NULL);
    ty_span rest = {files.data, files.length}, file;
    while (ty_span_split(&rest, '\n', &file)) {
        char name[TY_NAME_SIZE];
        if (!ty_span_copy(file, name, sizeof name) || strcmp(ty_path_ending(name), ".level") != 0)
            continue;
        name[ty_path_ending(name) - name] = '\0';
        if (!ty_shipped_find(game, name, &shipped))
            write_level(game, name, "", out);
    }
    ty_text_printf(out, "  your own levels: %s\n", ty_printable_of(ty_text_string(&folder)).text);
    ty_text_free(&folder);
    ty_text_free(&files);
}

static void write_settings(const ty_game *game, ty_text *out) {
    ty_text_add(out, "  options, with their defaults:\n");
    for (const ty_option *option = game->options; option && option->key; option++) {
        const size_t start = out->length;
        ty_text_printf(out, "    %-20s", option->key);
        ty_option_format(option, option->initial, out);
        ty_text_printf(out, "%*s%s", ty_max(1, 29 - (int)(out->length - start)), "", option->help);
        if (!option->is_switch)
            ty_text_printf(out, " (%d to %d)", option->low, option->high);
        ty_text_add_char(out, '\n');
    }
    for (const ty_key *key = game->keys; key && key->key; key++)
        ty_text_printf(out, "%s    %-20s%s\n",
                       key == game->keys ? "  other keys of a level:\n" : "", key->key, key->help);
}

static void write_game(const ty_game *game, ty_text *out) {
    ty_text_printf(out, "%s: %s\n  %s\n", game->name, game->title, game->summary);
    write_levels(game, out);
    write_settings(game, out);
    ty_text_add(out, "  built-in bots:\n");
    for (int i = 0; ty_strategy_at(game, i); i++)
        ty_text_printf(out, "    %-20s%s\n", ty_strategy_at(game, i)->name,
                       ty_strategy_at(game, i)->summary);
    ty_text_add_char(out, '\n');
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    const ty_game *only = arguments->count > 0 ? ty_find_game(arguments->operands[0], error) : NULL;
    if (arguments->count > 0 && !only)
        return false;
    for (int i = 0; ty_game_at(i); i++)
        if (!only || only == ty_game_at(i))
            write_game(ty_game_at(i), &result->out);
    ty_text_add(&result->out,
                "A file NAME.level among your own levels takes the place of a shipped level "
                "of that name.\n");
    return true;
}

const ty_command ty_command_list = {
    .name = "list",
    .operands = "[GAME]",
    .max_operands = 1,
    .summary = "list the games with their levels, options and bots",
    .example = "tileyard list ctf",
    .run = run,
};
