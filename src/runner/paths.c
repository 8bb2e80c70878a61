#include "runner/paths.h"

#include <stdio.h>

#include "system/files.h"
#include "system/processes/tree.h"

ty_path ty_path_join(const char *folder, const char *name) {
    ty_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text)
        path.text[0] = '\0';
    return path;
}

ty_path ty_path_parent(const char *path) {
    ty_path parent = {"."};
    const size_t length = (size_t)(ty_path_name(path) - path);
    if (length > 0)
        ty_span_copy((ty_span){path, length == 1 ? 1 : length - 1}, parent.text,
                     sizeof parent.text);
    return parent;
}

bool ty_path_within(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool ty_path_search(const char *search, const char *program, ty_path *found) {
    ty_span rest = ty_span_of(search ? search : "/usr/bin:/bin"), part;
    while (ty_span_split(&rest, ty_search_path_separator, &part)) {
        ty_path folder;
        ty_span_copy(part.length ? part : ty_span_of("."), folder.text, sizeof folder.text);
        *found = ty_path_join(folder.text, program);
        if (ty_is_program(found->text))
            return true;
    }
    return false;
}

ty_path ty_path_of(ty_span text) {
    ty_path path;
    if (!ty_span_copy(text, path.text, sizeof path.text))
        path.text[0] = '\0';
    return path;
}

ty_path ty_path_real(const char *path) {
    ty_text text = {0};
    ty_path_resolve(path, &text);
    const ty_path real = ty_path_of(ty_span_of(ty_text_string(&text)));
    ty_text_free(&text);
    return real;
}

void ty_shell_word(ty_text *command, const char *word) {
    ty_text_add(command, " '");
    for (; *word; word++)
        if (*word == '\'')
            ty_text_add(command, "'\\''");
        else
            ty_text_add_char(command, *word);
    ty_text_add_char(command, '\'');
}
