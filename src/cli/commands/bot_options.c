#include "cli/commands/bot_options.h"

#include <stdlib.h>

#include "runner/cache.h"
#include "runner/pool.h"

#include "system/desktop.h"
#include "system/files.h"

enum {
    AN_HOUR_MS = 3600000,
    LEAST_MEMORY_MB = 16,
    MOST_MEMORY_MB = 1 << 20,
    MOST_FAULTS = 1000000
};

bool ty_limits_read(ty_limits *limits, const ty_arguments *arguments, ty_error *error) {
    static const char *const clocks[] = {"wall", "cpu", NULL};
    const char *clock = ty_flag_value(arguments, "--clock");
    if (clock && ty_span_find(ty_span_of(clock), clocks) < 0)
        return ty_reject_unknown(error, 0, "clock", ty_span_of(clock), clocks);
    if (clock)
        limits->cpu_only = ty_span_is(ty_span_of(clock), "cpu");
    limits->debug = ty_flag_given(arguments, "--debug");
    return ty_flag_int(arguments, "--step-ms", 1, AN_HOUR_MS, &limits->step_ms, error) &&
           ty_flag_int(arguments, "--start-ms", 1, AN_HOUR_MS, &limits->start_ms, error) &&
           ty_flag_int(arguments, "--max-faults", 1, MOST_FAULTS, &limits->max_faults, error) &&
           ty_flag_int(arguments, "--memory", LEAST_MEMORY_MB, MOST_MEMORY_MB, &limits->memory_mb,
                       error);
}

static bool add_runtimes(ty_sandbox *sandbox, const char *const *folders, ty_error *error) {
    for (; *folders; folders++)
        if (!ty_sandbox_add_runtime(sandbox, *folders, error))
            return false;
    return true;
}

static bool open_sandbox(ty_sandbox *sandbox, ty_strictness strictness, ty_error *error) {
    ty_path cache;
    ty_error cause = {0};
    if (!ty_cache_folder(&cache, error) || !ty_sandbox_hide(sandbox, ty_home_folder(), error) ||
        !ty_sandbox_hide(sandbox, cache.text, error))
        return false;
    if (ty_sandbox_open(sandbox, &cause))
        return true;
    return ty_reject(error, 0, "the bubblewrap sandbox is unavailable: %s. %s", cause.message,
                     strictness == TY_OFFICIAL
                         ? "Give --no-sandbox to run the submissions without it, if you trust them "
                           "with your files and your network"
                         : "Leave out --sandbox to run without it");
}

bool ty_bot_options_read(ty_bot_options *options, const ty_arguments *arguments,
                         ty_strictness strictness, ty_error *error) {
    const bool confined = strictness == TY_OFFICIAL ? !ty_flag_given(arguments, "--no-sandbox")
                                                    : ty_flag_given(arguments, "--sandbox");
    *options = (ty_bot_options){.limits = ty_usual_limits(),
                                .sandbox = calloc(1, sizeof(ty_sandbox)),
                                .jobs = ty_core_count(),
                                .shows_log = ty_flag_given(arguments, "--log") ||
                                             ty_flag_given(arguments, "--debug")};
    if (!options->sandbox)
        return ty_out_of_memory(error);
    options->limits.cpu_only = confined || strictness != TY_FRIENDLY;
    options->limits.memory_mb = confined || strictness == TY_OFFICIAL ? TY_USUAL_MEMORY_MB : 0;
    return ty_limits_read(&options->limits, arguments, error) &&
           ty_flag_int(arguments, "--jobs", 1, TY_MAX_JOBS, &options->jobs, error) &&
           add_runtimes(options->sandbox, ty_flag_values(arguments, "--runtime"), error) &&
           (!confined || open_sandbox(options->sandbox, strictness, error));
}

void ty_bot_options_free(ty_bot_options *options) { free(options->sandbox); }

void ty_cli_add_word(ty_text *command, const char *word) {
    ty_text quoted = {0};
    const bool on_windows = ty_this_system() == TY_WINDOWS;
    if (on_windows && strpbrk(word, " '&|;<>()^%#,={}")) /* cmd knows only double quotes */
        ty_text_printf(&quoted, " \"%s\"", word);
    else if (!on_windows && word[strcspn(word, " '\"\\$`&|;<>()*?[]#~!{}")])
        ty_shell_word(&quoted, word);
    else
        ty_text_printf(&quoted, " %s", word);
    ty_text_add_printable(command, ty_text_string(&quoted));
    ty_text_free(&quoted);
}

void ty_cli_quote(const char *prefix, ty_span text, ty_text *out) {
    ty_text line = {0};
    if (text.length > 0 && text.data[text.length - 1] == '\n')
        text.length--;
    for (ty_span part; text.length > 0 && ty_span_split(&text, '\n', &part);) {
        ty_text_clear(&line);
        for (size_t i = 0; i < part.length; i++)
            if (part.data[i] == '\t')
                ty_text_add(&line, "    ");
            else if (part.data[i] != '\r' && part.data[i] != '\0')
                ty_text_add_char(&line, part.data[i]);
        ty_text_add_printable(out, prefix);
        ty_text_add_printable(out, ty_text_string(&line));
        ty_text_add_char(out, '\n');
    }
    ty_text_free(&line);
}

void ty_cli_show_log(const ty_contender *contender, ty_span text) {
    ty_text prefix = {0}, lines = {0};
    ty_text_printf(&prefix, "%s| ", contender->name);
    ty_cli_quote(ty_text_string(&prefix), text, &lines);
    ty_cli_tell(&lines);
    ty_text_free(&prefix);
}

bool ty_cli_contender(ty_contender *contender, const ty_game *game, const char *bot,
                      const ty_bot_options *options, ty_error *error) {
    if (ty_contender_open(contender, game, bot, options->sandbox, error))
        return true;
    ty_text lines = {0};
    ty_cli_quote("", ty_span_of_text(&contender->program.build_log), &lines);
    ty_cli_tell(&lines);
    return false;
}
