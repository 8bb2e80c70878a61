/* Python: a script is run by its path, and a package's module by its name, as with `python3 -m`. */
#include <stdio.h>

#include "runner/project/main_file.h"
#include "runner/project/parts.h"
#include "runner/project/plan.h"
#include "runner/project/tokens.h"
#include "system/files.h"
#include "system/processes/tree.h"

static bool has_module(const ty_bundle *bundle, ty_span name) {
    ty_path path;
    snprintf(path.text, sizeof path.text, "%.*s.py", TY_SPAN(name));
    if (ty_bundle_find(bundle, path.text))
        return true;
    snprintf(path.text, sizeof path.text, "%.*s/__init__.py", TY_SPAN(name));
    return ty_bundle_find(bundle, path.text) != NULL;
}

/* Reads on from a `from` or an `import`. In "from mybot.plan import route" or "from mybot import
 * plan", mybot is the name of the project's own folder if plan is there and mybot isn't. */
static bool names_own_folder(const ty_bundle *bundle, ty_scanner scanner, ty_span *package) {
    ty_source_token first, link, second;
    if (!ty_next_token(&scanner, &first) || !ty_next_token(&scanner, &link) ||
        !ty_next_token(&scanner, &second) || first.kind != TY_WORD_TOKEN ||
        link.line != first.line ||
        !(ty_span_equals(link.text, ".") || ty_span_equals(link.text, "import")))
        return false;
    *package = first.text;
    return has_module(bundle, second.text) && !has_module(bundle, first.text);
}

static bool is_python(const ty_bundle_file *file) { return ty_language_of(file) == TY_PYTHON; }

static bool has_relative_import(const ty_bundle_file *file) {
    static const char *const relative[] = {"from .", NULL};
    return is_python(file) && ty_source_has(file, relative);
}

/* The name that the project's own folder had, if that folder is a package; else "". */
static ty_path own_package(const ty_bundle *bundle, const ty_bundle_file *main_file) {
    const bool is_marked =
        ty_bundle_find(bundle, "__init__.py") || ty_bundle_find(bundle, "__main__.py");
    ty_span name;
    for (int i = 0; is_marked && i < bundle->count; i++) {
        ty_scanner scanner = ty_scanner_for(&bundle->files[i]);
        for (ty_source_token token;
             is_python(&bundle->files[i]) && ty_next_token(&scanner, &token);)
            if ((ty_span_equals(token.text, "from") || ty_span_equals(token.text, "import")) &&
                names_own_folder(bundle, scanner, &name))
                return ty_path_of(name);
    }
    const bool is_relative =
        has_relative_import(main_file) && (is_marked || !strchr(main_file->path, '/'));
    return ty_path_of(ty_span_of(is_relative ? "submission" : ""));
}

/* The length of the folders above the outermost package that holds the file. */
static size_t import_root_length(const ty_bundle *bundle, const char *path) {
    size_t length = 0;
    for (const char *slash; (slash = strchr(path + length, '/'));
         length = (size_t)(slash - path) + 1) {
        const ty_path folder = ty_path_of((ty_span){path, (size_t)(slash - path)});
        if (!strchr(slash + 1, '/') ||
            ty_bundle_find(bundle, ty_path_join(folder.text, "__init__.py").text))
            break;
    }
    return length;
}

static void add_module_name(const char *path, ty_text *command) {
    ty_path name = ty_path_of((ty_span){path, (size_t)(ty_path_ending(path) - path)});
    for (char *slash = name.text; (slash = strchr(slash, '/'));)
        *slash = '.';
    ty_text_add(command, " -m");
    ty_shell_word(command, name.text);
}

/* Imports are looked for beside the main file, in `root`, at the top, and where PYTHONPATH already
 * says. */
static void add_python(const char *root, const char *main_path, ty_text *command) {
    ty_text folders = {0};
    const char then = ty_search_path_separator;
    ty_text_printf(&folders, "PYTHONPATH=./%s%c./%s%c.", ty_path_parent(main_path).text, then, root,
                   then);
    ty_text_add(command, "exec env");
    ty_shell_word(command, ty_text_string(&folders));
    ty_text_printf(command, "\"${PYTHONPATH:+%c$PYTHONPATH}\" python3", then);
    ty_text_free(&folders);
}

/* Archives and course sites lose the package's folder, so the files are put back into one. */
static bool plan_own_package(ty_bundle *bundle, ty_bundle_file *main_file, const char *package,
                             ty_commands *commands) {
    ty_text_add(&commands->run, "cd");
    ty_shell_path(&commands->run, package);
    ty_text_add(&commands->run, " && ");
    add_python("..", main_file->path, &commands->run);
    commands->needs_copy = true;
    if (!ty_bundle_wrap(bundle, package))
        return false;
    add_module_name(main_file->path, &commands->run);
    return true;
}

bool ty_plan_python(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    commands->run_tool = "python3";
    const ty_path package = own_package(bundle, main_file);
    if (package.text[0])
        return plan_own_package(bundle, main_file, package.text, commands);
    const char *path = main_file->path;
    const size_t root = import_root_length(bundle, path);
    if (strchr(path, '/'))
        add_python(ty_path_of((ty_span){path, root}).text, path, &commands->run);
    else
        ty_text_add(&commands->run, "exec python3");
    if (has_relative_import(main_file))
        add_module_name(path + root, &commands->run);
    else
        ty_shell_path(&commands->run, path);
    return true;
}
