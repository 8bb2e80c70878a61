#include "system/processes/windows_command.h"

#include "system/files.h"
#include "system/windows/wide.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* Windows ignores the case of a variable's name. NULL if it isn't set. */
static const char *value_of(const ty_text *list, ty_span name) {
    for (size_t at = 0; at < list->length; at += strlen(list->data + at) + 1)
        if (_strnicmp(list->data + at, name.data, name.length) == 0 &&
            list->data[at + name.length] == '=')
            return list->data + at + name.length + 1;
    return NULL;
}

/* Adds the variables of another list, but for those that this one has. */
static void add_missing(ty_text *list, ty_span others) {
    for (const char *at = others.data; at < others.data + others.length; at += strlen(at) + 1)
        if (*at && !value_of(list, (ty_span){at, 1 + strcspn(at + 1, "=")}))
            ty_text_add_bytes(list, at, strlen(at) + 1);
}

/* Reads on from just after a $, and returns where that ends. */
static const char *expand(const char *at, const ty_text *variables, ty_text *word) {
    const bool has_braces = *at == '{';
    const ty_span name = {at + has_braces, strspn(at + has_braces, NAME_LETTERS)};
    if (name.length == 0) {
        ty_text_add_char(word, '$');
        return at;
    }
    const char *value = value_of(variables, name);
    const bool is_set = value && *value;
    at = name.data + name.length;
    const bool has_choice = has_braces && at[0] == ':' && (at[1] == '-' || at[1] == '+');
    const bool takes_rest = has_choice && is_set == (at[1] == '+');
    if (is_set && !takes_rest)
        ty_text_add(word, value);
    for (at += has_choice ? 2 : 0; has_braces && *at && *at != '}';)
        if (!takes_rest)
            at++;
        else if (*at == '$')
            at = expand(at + 1, variables, word);
        else
            ty_text_add_char(word, *at++);
    return at + (has_braces && *at);
}

/* Takes the next word off `rest`. False at the end, and at anything that needs a real shell. */
static bool take_word(const char **rest, const ty_text *variables, ty_text *word) {
    const char *const start = *rest + strspn(*rest, " \t\r\n"), *at = start;
    ty_text_clear(word);
    for (char quote = '\0'; *at && (quote || !strchr(" \t\r\n&|<>", *at));) {
        const char c = *at++;
        if (c == quote || (!quote && (c == '"' || c == '\'')))
            quote = quote ? '\0' : c;
        else if (c == '$' && quote != '\'')
            at = expand(at, variables, word);
        else if (c == '\\' && quote != '\'' && (*at == '"' || (*at == '\'' && !quote)))
            ty_text_add_char(word, *at++);
        else
            ty_text_add_char(word, c);
    }
    *rest = at;
    return at > start;
}

static bool try_path(ty_windows_command *command, ty_span folder, const char *name,
                     const char *ending) {
    ty_text_clear(&command->program);
    if (!ty_path_is_absolute(name)) {
        ty_text_add_bytes(&command->program, folder.data, folder.length);
        ty_text_add_char(&command->program, '/');
    }
    ty_text_printf(&command->program, "%s%s", name, ending);
    if (folder.length > 0 && ty_is_plain_file(ty_text_string(&command->program)))
        return true;
    ty_text_clear(&command->program);
    return false;
}

/* The Microsoft Store has a python.exe on every PATH, which may only offer to install Python. */
static bool search(ty_windows_command *command, const char *name, const char *ending,
                   bool in_store) {
    if (ty_path_name(name) != name)
        return try_path(command, ty_span_of(ty_text_string(&command->folder)), name, ending);
    const char *folders = value_of(&command->environment, ty_span_of("PATH"));
    for (ty_span rest = ty_span_of(folders ? folders : ""), folder;
         ty_span_split(&rest, ';', &folder);) {
        if (folder.length > 1 && folder.data[0] == '"')
            folder = (ty_span){folder.data + 1, folder.length - 2};
        if (try_path(command, folder, name, ending) &&
            (in_store || !strstr(command->program.data, "\\Microsoft\\WindowsApps")))
            return true;
    }
    ty_text_clear(&command->program);
    return false;
}

static bool find_program(ty_windows_command *command) {
    static const char *const alike[][4] = {{"python3", "python", "python3", "py"},
                                           {"python", "python", "python3", "py"},
                                           {"cc", "cc", "gcc", "clang"},
                                           {"c++", "c++", "g++", "clang++"}};
    const char *name = ty_text_string(&command->name);
    const char *const *names = &name;
    int count = 1;
    for (int i = 0; i < TY_COUNT(alike); i++)
        if (strcmp(name, alike[i][0]) == 0) {
            names = &alike[i][1];
            count = TY_COUNT(alike[i]) - 1;
        }
    for (int in_store = 0; in_store < 2; in_store++)
        for (int i = 0; i < count; i++)
            if (search(command, names[i], ".exe", in_store))
                return true;
    return (strchr(name, '.') && search(command, name, "", true)) ||
           search(command, name, ".cmd", true) || search(command, name, ".bat", true);
}

static bool is_batch_file(const ty_text *path) {
    static const char *const endings[] = {".bat", ".cmd", NULL};
    return ty_span_find(ty_span_of(ty_path_ending(ty_text_string(path))), endings) >= 0;
}

static void set_variable(ty_windows_command *command, const char *assignment) {
    ty_text rest = command->environment;
    command->environment = (ty_text){0};
    ty_text_add_bytes(&command->environment, assignment, strlen(assignment) + 1);
    add_missing(&command->environment, (ty_span){ty_text_string(&rest), rest.length});
    ty_text_free(&rest);
}

/* Follows what stands before the program's name, and returns where that name starts. */
static const char *read_opening(ty_windows_command *command, const char *rest) {
    static const char *const skipped[] = {"exec", "env", "-v", "--", NULL};
    ty_text *name = &command->name;
    for (const char *start = rest;; start = rest) {
        if (!take_word(&rest, &command->environment, name))
            return start;
        const char *word = ty_text_string(name);
        if (strcmp(word, "cd") == 0 && take_word(&rest, &command->environment, name) &&
            strncmp(rest, " &&", 3) == 0 && !ty_path_is_absolute(ty_text_string(name))) {
            ty_text_printf(&command->folder, "/%s", ty_text_string(name));
            rest += 3;
        } else if (word = ty_text_string(name), strcmp(word, "command") == 0) {
            command->only_asks = true;
        } else if (word[0] != '=' && word[strspn(word, NAME_LETTERS)] == '=') {
            set_variable(command, word);
        } else if (ty_span_find(ty_span_of(word), skipped) < 0) {
            return start;
        }
    }
}

static void leave_to_cmd(ty_windows_command *command, const char *text) {
    const char *shell = getenv("ComSpec");
    ty_text_clear(&command->program);
    ty_text_add(&command->program, shell ? shell : "C:\\Windows\\System32\\cmd.exe");
    ty_text_clear(&command->line);
    ty_text_printf(&command->line, "cmd /d /s /c \"%s\"", text + strspn(text, " "));
}

bool ty_windows_command_read(ty_windows_command *command, const ty_spawn *spawn) {
    static const char python_speaks_utf8[] = "PYTHONUTF8=1";
    *command = (ty_windows_command){0};
    ty_path_resolve(spawn->folder ? spawn->folder : ".", &command->folder);
    add_missing(&command->environment, spawn->environment);
    add_missing(&command->environment, (ty_span){python_speaks_utf8, sizeof python_speaks_utf8});

    const char *const start = read_opening(command, spawn->command), *rest = start;
    take_word(&rest, &command->environment, &command->name);
    find_program(command);
    for (size_t i = 0; i < command->program.length; i++)
        command->program.data[i] =
            command->program.data[i] == '/' ? '\\' : command->program.data[i];
    ty_add_argument(&command->line, ty_text_string(&command->program));
    /* Without a version, the launcher would obey a script's #! line, which was meant for Unix. */
    if (_stricmp(ty_path_name(ty_text_string(&command->program)), "py.exe") == 0 &&
        strncmp(ty_text_string(&command->name), "python", strlen("python")) == 0)
        ty_add_argument(&command->line, "-3");
    ty_text word = {0};
    while (take_word(&rest, &command->environment, &word))
        ty_add_argument(&command->line, ty_text_string(&word));
    ty_text_free(&word);
    if (!command->only_asks && (*rest || is_batch_file(&command->program)))
        leave_to_cmd(command, start);
    return !(command->program.failed || command->line.failed || command->folder.failed ||
             command->environment.failed);
}

void ty_windows_command_free(ty_windows_command *command) {
    ty_text_free(&command->name);
    ty_text_free(&command->program);
    ty_text_free(&command->line);
    ty_text_free(&command->folder);
    ty_text_free(&command->environment);
}
