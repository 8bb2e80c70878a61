#include "cli/cli.h"

#include "system/clock.h"

static bool read_size(const char *text, ty_recipe *recipe, ty_error *error) {
    if (!text)
        return true;
    const size_t split = strcspn(text, "xX");
    int64_t width = 0, height = 0;
    if (!text[split] || !ty_span_to_int((ty_span){text, split}, &width) ||
        !ty_span_to_int(ty_span_of(text + split + 1), &height) || width < 1 || height < 1 ||
        width > INT32_MAX || height > INT32_MAX)
        return ty_reject(error, 0,
                         "--size is \"%.40s\"; write the width and the height, as in 21x15", text);
    recipe->width = (int)width;
    recipe->height = (int)height;
    return true;
}

/* Leaves the level NULL if the user stops it. */
static bool generate(const ty_game *game, ty_recipe recipe, ty_level **level, ty_error *error) {
    ty_progress progress = {.label = "generating"};
    bool ok = true;
    ty_catch_interrupts();
    for (int attempt = 0; ok && !*level && !ty_interrupted(); attempt++) {
        /* Any try may be the last, so the bar only creeps up on its end. */
        ty_progress_show(&progress, attempt, attempt + 4);
        ok = ty_generate_attempt(game, recipe, attempt, level, error);
    }
    ty_progress_end(&progress);
    return ok;
}

/* --set applies to the finished level, which is then checked again. */
static bool write_level(const ty_arguments *arguments, const ty_level *made, ty_text *text,
                        ty_error *error) {
    ty_level_write(made, false, text);
    ty_level *level = ty_level_parse(made->game, text->data, text->length,
                                     ty_flag_values(arguments, "--set"), error);
    if (!level)
        return false;
    ty_text_clear(text);
    ty_level_write(level, false, text);
    ty_level_free(level);
    return ty_cli_write(ty_flag_value(arguments, "-o"), text, error);
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    ty_recipe recipe = {0};
    ty_level *level = NULL;
    const ty_game *game = ty_find_game(arguments->operands[0], error);
    const bool ok =
        game && ty_cli_check_output(arguments, "-o", &ty_level_file, error) &&
        read_size(ty_flag_value(arguments, "--size"), &recipe, error) &&
        ty_flag_int(arguments, "--difficulty", TY_EASIEST, TY_HARDEST, &recipe.difficulty, error) &&
        ty_cli_seed(arguments, &recipe.seed, error) && generate(game, recipe, &level, error) &&
        (!level || write_level(arguments, level, &result->out, error));
    ty_level_free(level);
    return ok;
}

const ty_command ty_command_generate = {
    .name = "generate",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "make a new level and print it",
    .details = "The same seed, size and difficulty give the same level on every machine.",
    .example = "tileyard generate maze --size 21x15 --seed 7 > mine.level",
    .flags =
        (const ty_flag[]){
            {"--size", "WxH", "the width and height in squares"},
            {"--difficulty", "N", "from 1 to 5; 3 if not given"},
            {"--seed", "N", "the seed; without it a fresh one is drawn and reported"},
            {"--set", "KEY=VALUE", "sets an option or the name in the new level", true},
            {"-o", "FILE", "write it to a file"},
            {0}},
    .run = run,
};
