/* tileyard edit: the level editor. */
#include "cli/launch.h"
#include "system/encoding.h"
#include "system/files.h"

/* Reads the file, unless it is still to be made, and notes the game that --game names. */
static bool read_file(const ty_arguments *arguments, ty_app_config *config, ty_text *bytes,
                      ty_error *error) {
    const char *path = arguments->operands[0];
    if (!ty_cli_game_flag(arguments, &config->game, error))
        return false;
    if (!ty_path_exists(path))
        return true;
    if (!ty_file_read_text(path, ty_flag_value(arguments, "--encoding"), TY_MAX_LEVEL_BYTES, bytes,
                           error))
        return false;
    if (ty_is_replay(bytes->data, bytes->length))
        return ty_reject(error, 0,
                         "this is a replay, and saving would replace it with a level; watch it "
                         "with `tileyard replay`");
    config->text = (ty_span){bytes->data, bytes->length};
    return true;
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    ty_text bytes = {0}, name = {0};
    /* Unsaved work remembers its file, and may be continued from another folder. */
    ty_text_add(&name, "file:");
    ty_path_resolve(arguments->operands[0], &name);
    ty_app_config config = {
        .mode = TY_START_EDIT, .path = ty_text_string(&name), .level_name = arguments->operands[0]};
    const bool ok = (read_file(arguments, &config, &bytes, error) ||
                     ty_error_in_file(error, arguments->operands[0])) &&
                    ty_cli_launch(arguments, &config, result, error);
    ty_text_free(&name);
    ty_text_free(&bytes);
    return ok;
}

static const ty_flag flags[] = {
    {"--game", "GAME", "the game, for a new file or one that doesn't name it"},
    TY_UI_FLAG,
    TY_ENCODING_FLAG,
    {0}};

const ty_command ty_command_edit = {
    .name = "edit",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "open a level in the editor",
    .details = "The file need not exist yet. It may also be a Tiled map or another program's grid; "
               "one that needs a --legend goes through `tileyard convert` first.",
    .example = "tileyard edit cellar.level --game maze",
    .flags = flags,
    .run = run};
