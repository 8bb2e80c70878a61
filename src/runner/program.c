#include "runner/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/language.h"
#include "runner/run.h"
#include "system/files.h"
#include "tileyard/registry.h"

enum { BUILD_MS = 60000, BUILD_MEMORY_MB = 2048 };

static bool add_copy(ty_bundle *bundle, const char *folder, const char *name, ty_error *error) {
    ty_bundle_file *file =
        ty_bundle_add(bundle, ty_path_join(TY_LIBRARY_FOLDER, name).text, 0, error);
    return file && ty_file_read(ty_path_join(folder, name).text, (size_t)TY_MAX_BUNDLE_MB << 20,
                                &file->bytes, error);
}

/* The library lies beside the program in a build tree, and in lib/ once installed. */
static bool find_library(ty_path *archives, ty_path *headers) {
    static const char *const places[] = {".", ("../" TY_INSTALL_LIBDIR), "../lib"};
    ty_path self;
    if (!realpath("/proc/self/exe", self.text))
        return false;
    const ty_path here = ty_path_parent(self.text);
    for (int i = 0; i < TY_COUNT(places); i++) {
        *archives = ty_path_join(here.text, places[i]);
        *headers = i == 0 ? (ty_path){TY_SOURCE_HEADERS} : ty_path_join(here.text, "../include");
        if (ty_path_exists(ty_path_join(archives->text, "libtileyard.a").text))
            return true;
    }
    return false;
}

/* Copied in, the library needs no mount of its own, and a new version makes a new build. */
static bool add_library(ty_bundle *bundle, ty_error *error) {
    ty_path archives, headers;
    if (!find_library(&archives, &headers))
        return ty_reject(error, 0, "it uses libtileyard, which is not installed with this program");
    ty_text names = {0};
    bool ok = add_copy(bundle, archives.text, "libtileyard.a", error) &&
              ty_folder_list(ty_path_join(headers.text, "tileyard").text, &names, error);
    ty_span rest = ty_span_of(ty_text_string(&names)), name;
    while (ok && ty_span_split(&rest, '\n', &name) && name.length > 0) {
        char header[NAME_MAX + 1];
        ty_span_copy(name, header, sizeof header);
        ok = add_copy(bundle, headers.text, ty_path_join("tileyard", header).text, error);
    }
    ty_text_free(&names);
    return ok;
}

/* What was built outside a sandbox is never taken for what was built in one. */
static void name_build(const ty_bundle *bundle, const ty_commands *commands,
                       const ty_sandbox *sandbox, char digest[TY_DIGEST_SIZE]) {
    ty_bundle_hash(bundle, digest);
    const char *parts[] = {digest, ty_text_string(&commands->build), ty_text_string(&commands->run),
                           ty_version(), ty_is_confined(sandbox) ? "confined" : "free"};
    ty_sha256 hash = ty_sha256_start();
    for (int i = 0; i < TY_COUNT(parts); i++)
        ty_sha256_add(&hash, parts[i], strlen(parts[i]) + 1);
    for (int i = 0; sandbox && i < sandbox->runtime_count; i++)
        ty_sha256_add(&hash, sandbox->runtimes[i].text, strlen(sandbox->runtimes[i].text) + 1);
    ty_sha256_finish(&hash, digest);
}

static bool run_build(ty_program *program, const char *command, const char *folder,
                      ty_error *error) {
    const ty_launch launch = {.command = command,
                              .folder = folder,
                              .sandbox = program->sandbox,
                              .memory_mb = BUILD_MEMORY_MB,
                              .is_build = true};
    ty_error cause = {0};
    const bool ok = ty_process_run(&launch, BUILD_MS, &program->build_log, &cause);
    ty_tree_remove(ty_path_join(folder, TY_LIBRARY_FOLDER).text);
    program->failed_to_build = !ok && cause.kind == TY_BAD_INPUT;
    if (program->failed_to_build)
        return ty_reject(error, 0, "didn't build: %s", cause.message);
    return ok || ty_fail(error, "%s", cause.message);
}

static bool build_copy(ty_program *program, ty_bundle *bundle, const ty_commands *commands,
                       ty_error *error) {
    ty_path cache, draft;
    const bool builds = commands->build.length > 0;
    if (!ty_cache_folder(&cache, error) ||
        (builds && ty_uses_library(bundle) && !add_library(bundle, error)))
        return false;
    char digest[TY_DIGEST_SIZE];
    name_build(bundle, commands, program->sandbox, digest);
    const ty_path folder = ty_path_join(cache.text, digest);
    ty_text_add(&program->folder, folder.text);
    if (ty_cache_has(folder.text))
        return true;
    ty_cache_prune(cache.text);
    if (!ty_bundle_draft(bundle, folder.text, &draft, error))
        return false;
    if (!builds || run_build(program, ty_text_string(&commands->build), draft.text, error))
        return ty_cache_publish(draft.text, folder.text, error);
    ty_tree_remove(draft.text);
    return false;
}

static bool prepare(ty_program *program, ty_bundle *bundle, bool in_place, ty_error *error) {
    ty_commands commands = {0};
    bool ok = ty_commands_for(bundle, in_place, &commands, error);
    if (ok && in_place && commands.build.length == 0)
        ty_text_add(&program->folder, bundle->origin.text);
    else if (ok)
        ok = build_copy(program, bundle, &commands, error);
    ty_text_add(&program->command, ty_text_string(&commands.run));
    ty_commands_free(&commands);
    return ok && (!(program->command.failed || program->folder.failed) || ty_out_of_memory(error));
}

bool ty_program_build(ty_program *program, ty_bundle *bundle, const ty_sandbox *sandbox,
                      ty_error *error) {
    program->sandbox = sandbox;
    return prepare(program, bundle, false, error);
}

bool ty_program_check_tool(const ty_program *program, ty_error *error) {
    ty_span rest = ty_span_of(ty_text_string(&program->command)), tool = ty_span_word(&rest);
    if (ty_span_equals(tool, "exec"))
        tool = ty_span_word(&rest);
    if (tool.length == 0 || strcspn(tool.data, "\"'\\$`=;&|<>(){}*?#") < tool.length)
        return true;
    ty_text command = {0}, output = {0};
    ty_text_printf(&command, "command -v -- %.*s", (int)tool.length, tool.data);
    ty_launch launch = ty_program_launch(program);
    launch.command = ty_text_string(&command);
    ty_error cause = {0};
    const bool found = ty_process_run(&launch, BUILD_MS, &output, &cause);
    ty_text_free(&command);
    ty_text_free(&output);
    if (!found && cause.kind != TY_BAD_INPUT)
        return ty_fail(error, "%s", cause.message);
    return found || ty_reject(error, 0, "there is no program called \"%.*s\"", TY_SPAN(tool));
}

bool ty_names_a_program(const char *bot) {
    ty_path found;
    return ty_path_exists(bot) || (strchr(bot, ' ') && bot[strspn(bot, " ")]) ||
           (!strchr(bot, '/') && ty_path_search(getenv("PATH"), bot, &found));
}

bool ty_program_open(ty_program *program, const char *bot, const ty_sandbox *sandbox,
                     ty_error *error) {
    program->sandbox = sandbox;
    if (!ty_names_a_program(bot))
        return ty_reject(error, 0, "there is no bot, file, folder or command called \"%s\"", bot);
    if (!ty_path_exists(bot)) {
        if (ty_is_confined(sandbox))
            return ty_reject(error, 0,
                             "a command line can't see its files from the sandbox: name the bot's "
                             "folder, and put \"run: %s\" in a " TY_MANIFEST " there",
                             bot);
        ty_text_add(&program->command, bot);
        return program->command.failed ? ty_out_of_memory(error)
                                       : ty_program_check_tool(program, error);
    }
    ty_bundle bundle = {0};
    const bool ok =
        ty_bundle_read(&bundle, bot, error) &&
        prepare(program, &bundle, !ty_is_confined(sandbox) && bundle.origin.text[0], error);
    ty_bundle_free(&bundle);
    if (!ok && error && strcmp(error->file, TY_MANIFEST) == 0)
        ty_span_copy(ty_span_of(ty_path_join(bot, TY_MANIFEST).text), error->file,
                     sizeof error->file);
    return ok || ty_error_in_file(error, bot);
}

void ty_program_free(ty_program *program) {
    ty_text_free(&program->command);
    ty_text_free(&program->folder);
    ty_text_free(&program->build_log);
}

ty_launch ty_program_launch(const ty_program *program) {
    return (ty_launch){.command = ty_text_string(&program->command),
                       .folder = program->folder.length ? program->folder.data : NULL,
                       .sandbox = program->sandbox};
}
