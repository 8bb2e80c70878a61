#include "runner/language.h"

#include <stdio.h>
#include <uv.h>

#include "runner/project/main_file.h"
#include "runner/project/parts.h"
#include "runner/project/tokens.h"
#include "system/files.h"

static bool has_import_statement(const ty_bundle_file *file) {
    ty_scanner scanner = ty_scanner_for(file);
    for (ty_source_token token; ty_next_token(&scanner, &token);)
        if (token.is_unindented && ty_span_equals(token.text, "import") &&
            !ty_scanner_sees(scanner, "("))
            return true;
    return false;
}

static bool plan_javascript(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    commands->run_tool = "node";
    ty_text_add(&commands->run, "exec node");
    ty_shell_path(&commands->run, main_file->path);
    if (!has_import_statement(main_file) || ty_bundle_find(bundle, "package.json") ||
        strcmp(ty_path_ending(main_file->path), ".js") != 0)
        return true;
    /* Only Node 22 and later see for themselves that a .js file is a module. */
    commands->needs_copy = true;
    ty_bundle_file *package = ty_bundle_add(bundle, "package.json", 0, NULL);
    if (package)
        ty_text_add(&package->bytes, "{\"type\": \"module\"}\n");
    return package != NULL;
}

static bool plan_script(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    (void)bundle;
    commands->run_tool = ty_language_of(main_file) == TY_SHELL ? "bash" : NULL;
    ty_text_add(&commands->run, commands->run_tool ? "exec bash" : "exec");
    ty_shell_path(&commands->run, main_file->path);
    return true;
}

static bool plan_weights(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    (void)bundle;
    ty_path program;
    size_t size = sizeof program.text;
    commands->weights = main_file;
    ty_text_add(&commands->run, "exec");
    ty_shell_word(&commands->run, uv_exepath(program.text, &size) == 0 ? program.text : "tileyard");
    ty_text_add(&commands->run, " bot run");
    ty_shell_path(&commands->run, main_file->path);
    return true;
}

/* To a shell, and in a #! line, the \r of Windows is part of the last word. */
static bool remove_carriage_returns(ty_text *text) {
    const char *first_end = strchr(ty_text_string(text), '\n');
    if (!first_end || first_end == text->data || first_end[-1] != '\r')
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++)
        if (text->data[i] != '\r' || text->data[i + 1] != '\n')
            text->data[kept++] = text->data[i];
    ty_text_truncate(text, kept);
    return true;
}

/* Scripts that come from Windows have its line ends, and have lost the permission to run. */
static void mend_scripts(ty_bundle *bundle, ty_commands *commands) {
    const char *run = ty_text_string(&commands->run);
    for (ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++) {
        const ty_language language = ty_language_of(file);
        const bool names_interpreter = strncmp(ty_text_string(&file->bytes), "#!", 2) == 0;
        if (language != TY_SHELL && language != TY_EXECUTABLE && !names_interpreter)
            continue;
        const bool was_mended =
            (language == TY_SHELL || names_interpreter) && remove_carriage_returns(&file->bytes);
        const bool is_called =
            !commands->run_tool && strstr(run, ty_path_join(".", file->path).text);
        if ((was_mended && (is_called || language == TY_SHELL)) || (is_called && !file->executable))
            commands->needs_copy = true;
        file->executable = true;
    }
}

static bool plan(ty_bundle *bundle, ty_bundle_file *main_file, bool in_place,
                 ty_commands *commands) {
    static bool (*const planners[])(ty_bundle *, ty_bundle_file *, ty_commands *) = {
        [TY_PYTHON] = ty_plan_python, [TY_JAVASCRIPT] = plan_javascript,
        [TY_C] = ty_plan_c,           [TY_CPP] = ty_plan_c,
        [TY_JAVA] = ty_plan_java,     [TY_JAR] = ty_plan_jar,
        [TY_SHELL] = plan_script,     [TY_WEIGHTS] = plan_weights,
        [TY_EXECUTABLE] = plan_script};
    const ty_language language = ty_language_of(main_file);
    const ty_path whole = ty_path_of(ty_span_of(main_file->path));
    const size_t folder = ty_project_folder_length(bundle, main_file);
    ty_bundle_narrow(bundle, (ty_span){whole.text, folder});
    main_file = ty_bundle_find(bundle, whole.text + folder);
    char name[TY_FILE_NAME_SIZE];
    snprintf(name, sizeof name, "bot%s",
             language == TY_EXECUTABLE ? "" : ty_path_ending(whole.text));
    for (char *c = name; *c; c++)
        *c = ty_lower(*c);
    /* A lone file has its student's name, and a random.py would hide Python's own module. */
    if (bundle->count == 1 && !in_place && !ty_bundle_rename(main_file, name))
        return false;
    return planners[language](bundle, main_file, commands);
}

static ty_bundle_file *named_main_file(ty_bundle *bundle, const char *path, ty_error *error) {
    ty_bundle_file *file = ty_bundle_find(bundle, path + (strncmp(path, "./", 2) == 0 ? 2 : 0));
    if (file && ty_language_of(file) != TY_NO_LANGUAGE)
        return file;
    ty_reject(error, 0,
              file ? "Tileyard doesn't know how to run %.200s; give a run: line instead"
                   : "main: names %.200s, but there is no such file",
              path);
    ty_error_in_file(error, TY_MANIFEST);
    return NULL;
}

bool ty_commands_for(ty_bundle *bundle, bool in_place, ty_commands *commands, ty_error *error) {
    if (bundle->count == 0)
        return ty_reject(error, 0, "it holds no files");
    ty_manifest manifest = {0};
    const ty_bundle_file *file = ty_bundle_manifest(bundle);
    bool ok = !file || ty_manifest_read(&manifest, &file->bytes, error);
    if (ok && file) {
        const ty_path path = ty_path_of(ty_span_of(file->path));
        ty_bundle_narrow(bundle,
                         (ty_span){path.text, (size_t)(ty_path_name(path.text) - path.text)});
    }
    if (ok && manifest.run.length) {
        ty_text_add(&commands->build, ty_text_string(&manifest.build));
        ty_text_add(&commands->run, ty_text_string(&manifest.run));
    } else if (ok) {
        ty_bundle_file *main_file =
            file ? named_main_file(bundle, ty_text_string(&manifest.main), error)
                 : ty_find_main_file(bundle, error);
        ok = main_file && (plan(bundle, main_file, in_place, commands) || ty_out_of_memory(error));
    }
    ty_manifest_free(&manifest);
    if (ok)
        mend_scripts(bundle, commands);
    return ok && (!(commands->build.failed || commands->run.failed) || ty_out_of_memory(error));
}

void ty_commands_free(ty_commands *commands) {
    ty_text_free(&commands->build);
    ty_text_free(&commands->run);
}
