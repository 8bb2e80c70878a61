#include "tileyard/level.h"

#include <string.h>

int ty_option_count(const ty_game *game) {
    int count = 0;
    while (game->options && game->options[count].key)
        count++;
    return count;
}

int ty_option_find(const ty_game *game, const char *key) {
    for (int i = 0; game->options && game->options[i].key; i++)
        if (strcmp(game->options[i].key, key) == 0)
            return i;
    return -1;
}

int ty_level_option(const ty_level *level, const char *key, int otherwise) {
    const int index = ty_option_find(level->game, key);
    return index < 0 ? otherwise : level->options[index];
}

bool ty_option_parse(const ty_option *option, ty_span text, int *value, ty_error *error) {
    int64_t number = 0;
    bool on = false;
    if (option->is_switch && !ty_span_to_switch(text, &on))
        return ty_reject(error, 0, "%s is \"%.*s\"; it must be on or off", option->key,
                         TY_SPAN(text));
    if (!option->is_switch &&
        (!ty_span_to_int(text, &number) || number < option->low || number > option->high))
        return ty_reject(error, 0, "%s is \"%.*s\"; it must be a whole number from %d to %d",
                         option->key, TY_SPAN(text), option->low, option->high);
    *value = option->is_switch ? on : (int)number;
    return true;
}

void ty_option_format(const ty_option *option, int value, ty_text *out) {
    if (option->is_switch)
        ty_text_add(out, value ? "on" : "off");
    else
        ty_text_add_int(out, value);
}

void ty_level_write_options(const ty_level *level, const char *key, ty_text *out) {
    const ty_option *options = level->game->options;
    ty_json_open(out, key, '{');
    for (int i = 0; i < ty_option_count(level->game); i++) {
        if (options[i].is_switch)
            ty_json_bool(out, options[i].key, level->options[i]);
        else
            ty_json_int(out, options[i].key, level->options[i]);
    }
    ty_json_close(out, '}');
}
