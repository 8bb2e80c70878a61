#include "runner/language.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "system/encoding.h"
#include "system/files.h"
#include "tileyard/sheet.h"

enum { MANIFEST_FORMAT = 1, MAX_JAVA_NAME = 200 };

typedef struct language language;
typedef bool planner(const language *kind, ty_bundle *bundle, ty_bundle_file *entry,
                     ty_commands *commands);

struct language {
    const char *ending;
    const char *tool;
    const char *signs[2]; /* what a main file has one of, and its helpers lack */
    planner *plan;
};

static bool has_ending(const ty_bundle_file *file, const char *ending) {
    return ty_span_is(ty_span_of(ty_path_ending(file->path)), ending);
}

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_' || c < 0; }

/* Looks for `word` at the start of a word. */
static bool mentions(const ty_bundle_file *file, const char *word) {
    const char *text = ty_text_string(&file->bytes);
    for (const char *at = text; (at = strstr(at, word)); at++)
        if (at == text || !is_word_character(at[-1]))
            return true;
    return false;
}

static bool has_sign(const language *kind, const ty_bundle_file *file) {
    return mentions(file, kind->signs[0]) || (kind->signs[1] && mentions(file, kind->signs[1]));
}

static bool includes_library(const ty_bundle_file *file) {
    ty_span rest = ty_span_of(ty_text_string(&file->bytes)), line;
    while (ty_span_split(&rest, '\n', &line)) {
        line = ty_span_trim(line);
        if (line.length > 0 && line.data[0] == '#' &&
            memmem(line.data, line.length, "include", strlen("include")) &&
            memmem(line.data, line.length, "tileyard/", strlen("tileyard/")))
            return true;
    }
    return false;
}

bool ty_uses_library(const ty_bundle *bundle) {
    for (int i = 0; i < bundle->count; i++)
        if (includes_library(&bundle->files[i]))
            return true;
    return false;
}

/* With "./" in front, no name can pass for a flag. */
static void add_file(ty_text *command, const ty_bundle_file *file) {
    ty_shell_word(command, ty_path_join(".", file->path).text);
}

static bool plan_script(const language *kind, ty_bundle *bundle, ty_bundle_file *entry,
                        ty_commands *commands) {
    (void)bundle;
    ty_text_printf(&commands->run, "exec %s", kind->tool);
    add_file(&commands->run, entry);
    return true;
}

/* The main file, and the others of its kind that have no main of their own. */
static void add_sources(const language *kind, const ty_bundle *bundle, const ty_bundle_file *entry,
                        ty_text *command) {
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++)
        if (file == entry || (has_ending(file, kind->ending) && !has_sign(kind, file)))
            add_file(command, file);
}

static bool plan_compiled(const language *kind, ty_bundle *bundle, ty_bundle_file *entry,
                          ty_commands *commands) {
    ty_text_printf(&commands->build, "%s -O2 -g -I. -Iinclude -o .bot", kind->tool);
    add_sources(kind, bundle, entry, &commands->build);
    if (ty_uses_library(bundle))
        ty_text_add(&commands->build,
                    " -I" TY_LIBRARY_FOLDER " " TY_LIBRARY_FOLDER "/libtileyard.a" TY_LINK_FLAGS);
    ty_text_add(&commands->build, " -lm -pthread");
    ty_text_add(&commands->run, "exec ./.bot");
    return true;
}

/* The name after `keyword` on the first line that has it, among only the modifiers before it. */
static ty_span declared_name(const char *source, const char *keyword, bool must_be_public) {
    ty_span rest = ty_span_of(source), line;
    while (ty_span_split(&rest, '\n', &line)) {
        ty_span word = ty_span_word(&line);
        const bool is_public = ty_span_equals(word, "public");
        while (ty_span_equals(word, "public") || ty_span_equals(word, "final"))
            word = ty_span_word(&line);
        if (!ty_span_equals(word, keyword) || (must_be_public && !is_public))
            continue;
        const ty_span name = ty_span_word(&line);
        size_t length = 0;
        while (length < name.length && length < MAX_JAVA_NAME &&
               (is_word_character(name.data[length]) || name.data[length] == '.'))
            length++;
        return (ty_span){name.data, length};
    }
    return ty_span_of("");
}

/* javac refuses a byte order mark, and any encoding but the one that it was told. */
static void recode(ty_bundle_file *file) {
    ty_text clean = {0};
    ty_text_convert_declared(&file->bytes, NULL, NULL);
    const char *rest = ty_text_string(&file->bytes), *end = rest + file->bytes.length;
    while (rest < end)
        ty_text_add_codepoint(&clean, ty_utf8_next(&rest, end));
    ty_text_free(&file->bytes);
    file->bytes = clean;
}

/* Without a public class, the main one is the last that starts a line before `main`. */
static ty_span main_class(const char *source) {
    const ty_span name = declared_name(source, "class", true);
    if (name.length)
        return name;
    const char *start = source, *method = strstr(source, "void main");
    for (const char *at = source; (at = strstr(at, "\nclass ")) && method && at < method; at++)
        start = at;
    return declared_name(start, "class", false);
}

static bool plan_java(const language *kind, ty_bundle *bundle, ty_bundle_file *entry,
                      ty_commands *commands) {
    /* Inline concatenation spares the first step 30 ms of linking. */
    ty_text_add(&commands->build, "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx512m "
                                  "-J-XX:-UsePerfData -XDstringConcat=inline -encoding UTF-8 -g "
                                  "-d .classes");
    for (int i = 0; i < bundle->count; i++)
        if (has_ending(&bundle->files[i], kind->ending))
            recode(&bundle->files[i]);
    const char *source = ty_text_string(&entry->bytes);
    const ty_span package = declared_name(source, "package", false), name = main_class(source);
    char text[2 * MAX_JAVA_NAME + 8];
    snprintf(text, sizeof text, "%.*s.java", (int)name.length, name.data);
    if (name.length && !ty_bundle_rename(entry, text))
        return false;
    for (int i = 0; i < bundle->count; i++)
        if (has_ending(&bundle->files[i], kind->ending))
            add_file(&commands->build, &bundle->files[i]);
    snprintf(text, sizeof text, "%.*s%s%.*s", (int)package.length, package.data,
             package.length ? "." : "", (int)name.length, name.data);
    ty_text_printf(&commands->run, "exec %s -cp .classes:.", kind->tool);
    ty_shell_word(&commands->run, text);
    return true;
}

/* Java sizes its heap and its threads by the machine, unless it is told the bot's share. */
#define JAVA                                                                                       \
    "java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData "                           \
    "-XX:MaxRAM=${TILEYARD_MEMORY_MB:-4096}m -XX:MaxRAMPercentage=70"

static const language languages[] = {
    {".py", "python3", {"stdin", "input("}, plan_script},
    {".js", "node", {"stdin"}, plan_script},
    {".mjs", "node", {"stdin"}, plan_script},
    {".cjs", "node", {"stdin"}, plan_script},
    {".c", "cc", {"main(", "main ("}, plan_compiled},
    {".cpp", "c++", {"main(", "main ("}, plan_compiled},
    {".cc", "c++", {"main(", "main ("}, plan_compiled},
    {".java", JAVA, {"main(", "main ("}, plan_java},
    {".jar", JAVA " -jar", {"PK"}, plan_script},
    {".sh", "bash", {"read"}, plan_script},
};
/* A compiled program, or a script that names its own interpreter. */
static const language native = {"", "", {""}, plan_script};

static const language *language_of(const ty_bundle_file *file) {
    for (int i = 0; i < TY_COUNT(languages); i++)
        if (has_ending(file, languages[i].ending))
            return &languages[i];
    const char *start = ty_text_string(&file->bytes);
    return strncmp(start, "#!", 2) == 0 || strncmp(start, "\177ELF", 4) == 0 ? &native : NULL;
}

/* How likely a file is to be the main one: by its name, then its contents, then its depth. */
static int likelihood(const ty_bundle_file *file) {
    static const char *const stems[] = {"index", "__main__", "main", "bot", NULL};
    const language *kind = language_of(file);
    if (!kind || strstr(file->path, "node_modules/"))
        return 0;
    const char *name = ty_path_name(file->path);
    const int stem =
        ty_span_find((ty_span){name, strlen(name) - strlen(ty_path_ending(name))}, stems);
    const bool is_main = kind != &native && has_sign(kind, file);
    /* A compiled language's bot.c may well be a helper of its main.c. */
    const bool is_helper = kind->plan != plan_script && !is_main;
    int rank = kind == &native ? 1 : 2 + is_main;
    if (stem >= 0 && kind != &native && !is_helper)
        rank = 4 + stem;
    int height = TY_MAX_BUNDLE_DEPTH + 1;
    for (const char *slash = file->path; (slash = strchr(slash, '/')); slash++)
        height--;
    return rank * (TY_MAX_BUNDLE_DEPTH + 2) + height;
}

static void reject_no_program(const ty_bundle *bundle, ty_error *error) {
    ty_reject(error, 0,
              "it holds no program, only %.200s%s: hand in a .py, .js, .c, .cpp or .java file, one "
              "zip, or a folder with a " TY_MANIFEST " that has a run: line",
              bundle->files[0].path, bundle->count > 1 ? " and other files" : "");
}

static void reject_rivals(const char *first, const char *second, ty_error *error) {
    const bool namesakes = strcmp(ty_path_name(first), ty_path_name(second)) == 0;
    ty_reject(error, 0,
              "both %.200s and %.200s could be the main file: %s%s, or add a " TY_MANIFEST
              " with a run: line",
              first, second, namesakes ? "leave one out" : "name only one of them bot",
              namesakes ? "" : ty_path_ending(first));
}

static ty_bundle_file *find_entry(ty_bundle *bundle, ty_error *error) {
    ty_bundle_file *best = NULL, *rival = NULL;
    int highest = 0;
    for (int i = 0; i < bundle->count; i++) {
        const int rank = likelihood(&bundle->files[i]);
        if (rank > highest) {
            highest = rank;
            best = &bundle->files[i];
            rival = NULL;
        } else if (rank == highest) {
            rival = &bundle->files[i];
        }
    }
    if (!best)
        reject_no_program(bundle, error);
    else if (rival)
        reject_rivals(best->path, rival->path, error);
    return rival ? NULL : best;
}

bool ty_is_one_bot(const ty_bundle *bundle) {
    int mains = 0;
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++) {
        const language *kind = language_of(file);
        if (strcmp(file->path, TY_MANIFEST) == 0)
            return true;
        mains += ty_is_zip(file->path) || (kind && kind != &native && has_sign(kind, file));
    }
    return mains <= 1;
}

static bool read_entries(const ty_sheet *sheet, ty_commands *commands, ty_error *error) {
    for (const ty_entry *entry = sheet->entries; entry < sheet->entries + sheet->count; entry++) {
        if (!entry->key)
            continue;
        if (strcmp(entry->key, "format") == 0) {
            int64_t format;
            if (!ty_span_to_int(ty_span_of(entry->value), &format) || format != MANIFEST_FORMAT)
                return ty_reject(error, entry->line, "this Tileyard reads format %d, not \"%s\"",
                                 MANIFEST_FORMAT, entry->value);
            continue;
        }
        const bool is_run = strcmp(entry->key, "run") == 0;
        if (!is_run && strcmp(entry->key, "build") != 0)
            return ty_reject(error, entry->line, "unknown key \"%s\"; use build, run or format",
                             entry->key);
        ty_text *command = is_run ? &commands->run : &commands->build;
        if (command->length)
            return ty_reject(error, entry->line, "%s: is given twice; join the commands with &&",
                             entry->key);
        ty_text_add(command, entry->value);
    }
    return commands->run.length > 0 ||
           ty_reject(error, 1, "it needs a line such as \"run: python3 bot.py\"");
}

static bool read_manifest(const ty_bundle_file *file, ty_commands *commands, ty_error *error) {
    ty_sheet sheet = {0};
    const bool ok =
        ty_sheet_parse(&sheet, ty_text_string(&file->bytes), file->bytes.length, error) &&
        read_entries(&sheet, commands, error);
    ty_sheet_free(&sheet);
    return ok || ty_error_in_file(error, TY_MANIFEST);
}

bool ty_commands_for(ty_bundle *bundle, bool in_place, ty_commands *commands, ty_error *error) {
    /* Zips from Windows lose the permission to run. */
    for (int i = 0; i < bundle->count; i++) {
        const language *kind = language_of(&bundle->files[i]);
        bundle->files[i].executable |= kind && kind->plan == plan_script;
    }
    for (int i = 0; i < bundle->count; i++)
        if (strcmp(bundle->files[i].path, TY_MANIFEST) == 0)
            return read_manifest(&bundle->files[i], commands, error);
    ty_bundle_file *entry = find_entry(bundle, error);
    if (!entry)
        return false;
    const language *kind = language_of(entry);
    char name[16];
    snprintf(name, sizeof name, "bot%s", kind->ending);
    /* The file has its student's name, and a random.py would hide Python's own module. */
    if (bundle->count == 1 && !in_place && !ty_bundle_rename(entry, name))
        return ty_out_of_memory(error);
    return (kind->plan(kind, bundle, entry, commands) && !commands->build.failed &&
            !commands->run.failed) ||
           ty_out_of_memory(error);
}

void ty_commands_free(ty_commands *commands) {
    ty_text_free(&commands->build);
    ty_text_free(&commands->run);
}
