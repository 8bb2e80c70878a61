/* tileyard doctor: what this computer has, and how to get what it lacks. */
#include "cli/launch.h"
#include "system/desktop.h"
#include "system/files.h"

#ifdef TY_HAVE_RUNNER
#include "runner/run.h"
#endif

static void add_finding(ty_text *out, const char *what, const char *finding, const char *remedy) {
    ty_text_printf(out, "  %-12s%s\n", what, ty_printable_of(finding).text);
    if (remedy)
        ty_text_printf(out, "  %-12s%s\n", "", remedy);
}

#ifdef TY_HAVE_RUNNER
typedef struct tool {
    const char *name, *question;
    const char *remedy[TY_SYSTEMS]; /* for Linux, macOS and Windows */
} tool;

static const tool languages[] = {
    {"Python",
     "python3 --version",
     {"sudo apt install python3", "brew install python", "winget install Python.Python.3.12"}},
    {"JavaScript",
     "node --version",
     {"sudo apt install nodejs", "brew install node", "winget install OpenJS.NodeJS.LTS"}},
    {"Java",
     "javac -version",
     {"sudo apt install default-jdk-headless", "brew install --cask temurin",
      "winget install EclipseAdoptium.Temurin.21.JDK"}},
    {"C",
     "cc --version",
     {"sudo apt install gcc", "xcode-select --install",
      "winget install BrechtSanders.WinLibs.POSIX.MSVCRT"}}};

static const tool film_maker = {
    "ffmpeg",
    "ffmpeg -version",
    {"sudo apt install ffmpeg", "brew install ffmpeg", "winget install Gyan.FFmpeg"}};

/* A tool is run, not just looked for: macOS and Windows have stand-ins that only offer to install.
 */
static void examine_tool(const tool *each, ty_text *out) {
    enum { PATIENCE_MS = 30000, MEMORY_MB = 2048 };
    ty_text answer = {0}, remedy = {0};
    const ty_launch launch = {.command = each->question, .memory_mb = MEMORY_MB};
    const bool works = ty_process_run(&launch, PATIENCE_MS, &answer, NULL);
    ty_text_truncate(&answer, strcspn(ty_text_string(&answer), "\r\n"));
    ty_text_printf(&remedy, "to get it: %s", each->remedy[ty_this_system()]);
    add_finding(out, each->name, works ? ty_text_string(&answer) : "missing",
                works ? NULL : ty_text_string(&remedy));
    ty_text_free(&answer);
    ty_text_free(&remedy);
}

static void examine_sandbox(ty_text *out) {
    static const char *const remedies[] = {
        [TY_LINUX] = "to get it: sudo apt install bubblewrap",
        [TY_MACOS] = "a teacher can use a Linux container; see \"Installing\" in the manual",
        [TY_WINDOWS] = "a teacher can use Linux inside Windows: wsl --install"};
    ty_sandbox *sandbox = calloc(1, sizeof *sandbox);
    ty_error cause = {0};
    const bool works = sandbox ? ty_sandbox_open(sandbox, &cause) : ty_out_of_memory(&cause);
    ty_text finding = {0};
    ty_text_printf(&finding, works ? "works" : "unavailable: %s", cause.message);
    add_finding(out, "Sandbox", ty_text_string(&finding),
                works ? NULL : remedies[ty_this_system()]);
    ty_text_free(&finding);
    free(sandbox);
}

static void examine_bots(ty_text *out) {
    ty_text_add(
        out, "\nFor your own bots and exercises (you need only the language that you write in):\n");
    for (int i = 0; i < TY_COUNT(languages); i++)
        examine_tool(&languages[i], out);
    ty_text_add(out, "\nFor running a class's programs safely (students don't need it):\n");
    examine_sandbox(out);
    ty_text_add(out, "\nFor making films with `render` (pictures don't need it):\n");
    examine_tool(&film_maker, out);
}
#else
static void examine_bots(ty_text *out) {
    ty_text_add(out, "\nThis build can't run your own bots, in any language.\n");
}
#endif

static void examine_screens(ty_text *out) {
    ty_text_add(out, "\nFor playing and watching:\n");
    add_finding(out, "Display", ty_has_desktop() ? "found" : "none; `match` and `run` need none",
                NULL);
    const char *const without_window = ty_build_has(TY_IN_BROWSER)
                                           ? "not in this build; the browser takes its place"
                                           : "not in this build";
    add_finding(out, "Window", ty_build_has(TY_IN_WINDOW) ? "in this build" : without_window, NULL);
    add_finding(out, "Terminal",
                ty_build_has(TY_IN_TERMINAL) ? "in this build" : "not in this build", NULL);
    add_finding(out, "Browser", ty_build_has(TY_IN_BROWSER) ? "in this build" : "not in this build",
                NULL);
}

static void examine_commands(ty_text *out) {
    const char *name, *needs;
    for (int i = 0; ty_left_out_at(i, &name, &needs); i++) {
        if (i == 0)
            ty_text_add(out, "\nCommands that this build lacks, and what building them needs:\n");
        add_finding(out, name, needs, NULL);
    }
}

static void show_folders(ty_text *out) {
    static const char *const names[] = {[TY_CONFIG_HOME] = "Settings",
                                        [TY_DATA_HOME] = "Saves",
                                        [TY_STATE_HOME] = "Rooms",
                                        [TY_CACHE_HOME] = "Built bots"};
    ty_text_add(out, "\nWhere your files go:\n");
    for (int i = 0; i < TY_COUNT(names); i++) {
        ty_text path = {0};
        ty_user_path((ty_user_folder)i, &path);
        add_finding(out, names[i], ty_text_string(&path), NULL);
        ty_text_free(&path);
    }
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    static const char *const systems[] = {
        [TY_LINUX] = "Linux", [TY_MACOS] = "macOS", [TY_WINDOWS] = "Windows"};
    (void)arguments, (void)error;
    ty_text *out = &result->out;
    ty_text_printf(out, "Tileyard %s on %s\n", ty_version(), systems[ty_this_system()]);
    examine_bots(out);
    examine_screens(out);
    examine_commands(out);
    show_folders(out);
    return true;
}

const ty_command ty_command_doctor = {
    .name = "doctor",
    .summary = "say which languages, display and sandbox this computer has",
    .details = "For each thing that is missing, it says how to get it on this system. It changes "
               "nothing, and its exit code is 0 whatever it finds.",
    .example = "tileyard doctor",
    .run = run};
