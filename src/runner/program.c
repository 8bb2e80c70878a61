#include "runner/program.h"

#include <stdlib.h>
#include <string.h>

#include "runner/cache.h"
#include "runner/language.h"
#include "runner/project/library.h"
#include "runner/run.h"
#include "system/files.h"
#include "tileyard/registry.h"

enum { BUILD_MS = 60000, BUILD_MEMORY_MB = 2048 };

static bool find_tool(ty_launch launch, ty_span tool, ty_error *error) {
    ty_text command = {0}, output = {0};
    ty_text_printf(&command, "command -v -- %.*s", (int)tool.length, tool.data);
    launch.command = ty_text_string(&command);
    launch.memory_mb = BUILD_MEMORY_MB;
    ty_error cause = {0};
    const bool found = ty_process_run(&launch, BUILD_MS, &output, &cause);
    ty_text_free(&command);
    ty_text_free(&output);
    if (!found && cause.kind != TY_BAD_INPUT)
        return ty_fail(error, "%s", cause.message);
    return found || ty_reject(error, 0, "there is no program called \"%.*s\"", TY_SPAN(tool));
}

bool ty_require_tool(const char *tool, const ty_sandbox *sandbox, ty_error *error) {
    ty_error cause = {0};
    if (!tool || find_tool((ty_launch){.sandbox = sandbox}, ty_span_of(tool), &cause))
        return true;
    if (cause.kind != TY_BAD_INPUT)
        return ty_fail(error, "%s", cause.message);
    return ty_fail(error, "it needs %s, which this computer lacks; install it%s", tool,
                   ty_is_confined(sandbox) ? ", or name the folder that holds it with --runtime"
                                           : "");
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

static bool run_build(ty_program *program, const ty_commands *commands, const char *folder,
                      ty_error *error) {
    const ty_launch launch = {.command = ty_text_string(&commands->build),
                              .folder = folder,
                              .sandbox = program->sandbox,
                              .memory_mb = BUILD_MEMORY_MB,
                              .is_build = true};
    ty_error cause = {0};
    const bool ok = ty_process_run(&launch, BUILD_MS, &program->build_log, &cause);
    if (!ty_cache_check_space(folder, ty_text_string(&program->build_log), error))
        return false;
    ty_tree_remove(ty_path_join(folder, TY_LIBRARY_FOLDER).text);
    if (cause.kind == TY_BAD_INPUT &&
        !ty_require_tool(commands->build_tool, program->sandbox, error))
        return false;
    program->failed_to_build = cause.kind == TY_BAD_INPUT;
    if (program->failed_to_build)
        return ty_reject(error, 0, "didn't build: %s", cause.message);
    return ok || ty_fail(error, "%s", cause.message);
}

static bool build_copy(ty_program *program, ty_bundle *bundle, const ty_commands *commands,
                       ty_error *error) {
    ty_path cache, draft;
    const bool builds = commands->build.length > 0;
    if (!ty_cache_folder(&cache, error) ||
        (builds && ty_uses_library(bundle) && !ty_add_library(bundle, error)))
        return false;
    char digest[TY_DIGEST_SIZE];
    name_build(bundle, commands, program->sandbox, digest);
    const ty_path folder = ty_path_join(cache.text, digest);
    ty_text_add(&program->folder, folder.text);
    if (ty_cache_has(folder.text))
        return true;
    if (!ty_bundle_draft(bundle, &draft, error))
        return false;
    if (!builds || run_build(program, commands, draft.text, error))
        return ty_cache_publish(draft.text, folder.text, error);
    ty_tree_remove(draft.text);
    return false;
}

static bool prepare(ty_program *program, ty_bundle *bundle, bool in_place, ty_error *error) {
    ty_commands commands = {0};
    bool ok = ty_commands_for(bundle, in_place, &commands, error);
    if (ok && commands.weights) {
        /* Only Tileyard's own code runs, and the sandbox would hide it. */
        program->sandbox = NULL;
        ty_network *network =
            ty_network_read(commands.weights->bytes.data, commands.weights->bytes.length, error);
        ok = network != NULL;
        if (network)
            memcpy(program->game, network->game, sizeof program->game);
        ty_network_free(network);
    }
    if (ok && in_place && commands.build.length == 0 && !commands.needs_copy)
        ty_text_add(&program->folder, bundle->origin.text);
    else if (ok)
        ok = build_copy(program, bundle, &commands, error);
    ty_text_add(&program->command, ty_text_string(&commands.run));
    program->tool = commands.run_tool;
    ty_commands_free(&commands);
    return ok && (!(program->command.failed || program->folder.failed) || ty_out_of_memory(error));
}

bool ty_program_build(ty_program *program, ty_bundle *bundle, const ty_sandbox *sandbox,
                      ty_error *error) {
    program->sandbox = sandbox;
    return prepare(program, bundle, false, error);
}

bool ty_program_check_tool(const ty_program *program, ty_error *error) {
    ty_span rest = ty_span_of(program->tool ? program->tool : ty_text_string(&program->command));
    ty_span tool = ty_span_word(&rest);
    if (ty_span_equals(tool, "exec"))
        tool = ty_span_word(&rest);
    if (tool.length == 0 || strcspn(tool.data, "\"'\\$`=;&|<>(){}*?#") < tool.length)
        return true;
    return find_tool(ty_program_launch(program), tool, error);
}

bool ty_names_a_program(const char *bot) {
    ty_path found;
    return ty_path_exists(bot) || (strchr(bot, ' ') && bot[strspn(bot, " ")]) ||
           (ty_path_name(bot) == bot && ty_path_search(getenv("PATH"), bot, &found));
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

bool ty_program_check_game(const ty_program *program, const char *bot, const char *game,
                           ty_error *error) {
    return !program->game[0] || strcmp(program->game, game) == 0 ||
           ty_reject(error, 0, "the weights in %s are for %s, not for %s", bot, program->game,
                     game);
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
