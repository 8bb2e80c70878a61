/* Java: javac on the program's sources, with the project's jars and resources on the class path. */
#include <stdio.h>
#include <stdlib.h>

#include "runner/project/file_names.h"
#include "runner/project/main_file.h"
#include "runner/project/parts.h"
#include "runner/project/plan.h"
#include "runner/project/tokens.h"
#include "system/encoding.h"
#include "system/files.h"
#include "system/processes/tree.h"

/* Java sizes its heap and its threads by the machine, unless it is told the bot's share. */
#define JAVA                                                                                       \
    "exec java -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData "                      \
    "-XX:MaxRAM=${TILEYARD_MEMORY_MB:-4096}m -XX:MaxRAMPercentage=70"
/* Inline concatenation spares the first step 30 ms of linking. */
#define JAVAC                                                                                      \
    "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx512m -J-XX:-UsePerfData "            \
    "-XDstringConcat=inline -encoding UTF-8 -proc:none -g -d .classes"

/* The names that a source file declares. They point into it. */
typedef struct outline {
    ty_span package, public_class, main_class;
} outline;

static outline outline_of(const ty_bundle_file *file) {
    static const char *const kinds[] = {"class", "interface", "enum", "record", NULL};
    outline names = {{""}, {""}, {""}};
    ty_span current = {""};
    bool is_public = false;
    int depth = 0;
    ty_scanner scanner = ty_scanner_for(file);
    for (ty_source_token token, before = {.text = {""}}; ty_next_token(&scanner, &token);
         before = token) {
        if (token.kind == TY_SYMBOL_TOKEN)
            depth += (*token.text.data == '{') - (*token.text.data == '}');
        if (token.kind != TY_WORD_TOKEN)
            continue;
        if (depth == 0 && ty_span_equals(before.text, "package"))
            names.package = (ty_span){token.text.data, strcspn(token.text.data, "; \t\r\n")};
        if (depth == 0 && before.kind == TY_WORD_TOKEN && ty_span_find(before.text, kinds) >= 0) {
            current = token.text;
            names.public_class = is_public ? current : names.public_class;
            is_public = false;
        }
        is_public = is_public || (depth == 0 && ty_span_equals(token.text, "public"));
        if (depth == 1 && !names.main_class.length && ty_span_equals(token.text, "main") &&
            ty_span_equals(before.text, "void"))
            names.main_class = current;
    }
    return names;
}

/* javac refuses a byte-order mark, and bytes that aren't UTF-8 even in a comment. */
static void make_utf8(ty_bundle_file *file) {
    ty_text clean = {0};
    const char *at = ty_text_string(&file->bytes), *end = at + file->bytes.length;
    if (!ty_text_convert((ty_span){at, file->bytes.length}, NULL, &clean, NULL))
        for (ty_text_clear(&clean); at < end;)
            ty_text_add_codepoint(&clean, ty_utf8_next(&at, end));
    ty_text_free(&file->bytes);
    file->bytes = clean;
}

/* A course site or a student may have renamed the file, which must be called after its class. */
static bool restore_name(ty_bundle_file *file) {
    const ty_span name = outline_of(file).public_class;
    char text[TY_FILE_NAME_SIZE];
    snprintf(text, sizeof text, "%.*s.java", (int)name.length, name.data);
    return name.length == 0 || ty_bundle_rename(file, text);
}

static bool is_compiled(const ty_bundle_file *file) {
    static const char *const test_libraries[] = {"org . junit", "org . testng", "junit . framework",
                                                 NULL};
    return ty_language_of(file) == TY_JAVA &&
           strcmp(ty_path_name(file->path), "module-info.java") != 0 &&
           !ty_source_has(file, test_libraries);
}

static void add_class_path(const ty_bundle *bundle, const bool *parts, ty_text *command) {
    ty_text path = {0};
    const char then = ty_search_path_separator;
    ty_text_add(&path, ".classes");
    for (int i = 0; i < bundle->count; i++)
        if (parts[i] && ty_language_of(&bundle->files[i]) == TY_JAR)
            ty_text_printf(&path, "%c./%s", then, bundle->files[i].path);
    ty_text_printf(&path, "%c.%csrc%csrc/main/resources", then, then, then);
    ty_text_add(command, " -cp");
    ty_shell_word(command, ty_text_string(&path));
    ty_text_free(&path);
}

static void add_main_class(const ty_bundle_file *main_file, ty_text *command) {
    const outline names = outline_of(main_file);
    const ty_span name = names.main_class.length ? names.main_class : ty_file_stem(main_file->path);
    ty_text text = {0};
    ty_text_add_bytes(&text, names.package.data, names.package.length);
    ty_text_add(&text, names.package.length ? "." : "");
    ty_text_add_bytes(&text, name.data, name.length);
    ty_shell_word(command, ty_text_string(&text));
    ty_text_free(&text);
}

bool ty_plan_java(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    bool *parts = ty_program_parts(bundle, main_file);
    if (!parts)
        return false;
    commands->build_tool = "javac";
    commands->run_tool = "java";
    ty_text_add(&commands->build, JAVAC);
    ty_text_add(&commands->run, JAVA);
    add_class_path(bundle, parts, &commands->build);
    add_class_path(bundle, parts, &commands->run);
    bool ok = true;
    for (int i = 0; ok && i < bundle->count; i++) {
        ty_bundle_file *file = &bundle->files[i];
        if (!parts[i] || (file != main_file && !is_compiled(file)))
            continue;
        make_utf8(file);
        ok = restore_name(file);
        ty_shell_path(&commands->build, file->path);
    }
    add_main_class(main_file, &commands->run);
    free(parts);
    return ok;
}

bool ty_plan_jar(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    (void)bundle;
    commands->run_tool = "java";
    ty_text_add(&commands->run, JAVA " -jar");
    ty_shell_path(&commands->run, main_file->path);
    return true;
}
