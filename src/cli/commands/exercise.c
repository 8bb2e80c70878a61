#include "cli/commands/exercise.h"

#include "cli/commands/tournament_class.h"

static const struct verb {
    const char *name, *operands;
    int operand_count, game_at;
    const char *flags; /* besides --set and --weights */
    ty_exercise_verb *run;
} verbs[] = {
    {"new", "LANGUAGE GAME DIR", 3, 2, "", ty_exercise_new},
    {"check", "GAME PROGRAM", 2, 1,
     "--stage --seed --json --save --sandbox --case-ms --memory --runtime --jobs",
     ty_exercise_check},
    {"mark", "GAME CLASS --db FILE", 2, 1,
     "--db --csv --report --roster --column --out-of --encoding --no-sandbox --seed --json "
     "--due --case-ms --memory --runtime --jobs",
     ty_exercise_mark},
    {"export", "GAME DIR", 2, 1, "--format --seed --out-of --case-ms", ty_exercise_export},
};

static bool takes_flag(const struct verb *verb, const char *flag) {
    ty_span rest = ty_span_of(verb->flags);
    for (ty_span word; (word = ty_span_word(&rest)).length > 0;)
        if (ty_span_equals(word, flag))
            return true;
    return strcmp(flag, "--set") == 0 || strcmp(flag, "--weights") == 0;
}

static bool check_usage(const struct verb *verb, const ty_arguments *arguments, ty_error *error) {
    if (arguments->count != 1 + verb->operand_count)
        return ty_reject(error, 0, "write \"tileyard exercise %s %s\"", verb->name, verb->operands);
    for (const ty_flag *flag = arguments->command->flags; flag->name; flag++)
        if (ty_flag_given(arguments, flag->name) && !takes_flag(verb, flag->name))
            return ty_reject(error, 0, "\"exercise %s\" doesn't take %s", verb->name, flag->name);
    return true;
}

static const struct verb *find_verb(const char *name, ty_error *error) {
    const char *names[TY_COUNT(verbs) + 1] = {0};
    for (int i = 0; i < TY_COUNT(verbs); i++)
        names[i] = verbs[i].name;
    const int index = ty_span_find(ty_span_of(name), names);
    if (index < 0)
        ty_reject_unknown(error, 0, "exercise command", ty_span_of(name), names);
    return index < 0 ? NULL : &verbs[index];
}

static bool run_exercise(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    const struct verb *verb = find_verb(arguments->operands[0], error);
    const ty_game *game = NULL;
    ty_assignment assignment;
    return verb && check_usage(verb, arguments, error) &&
           (game = ty_find_game(arguments->operands[verb->game_at], error)) &&
           ty_assignment_init(&assignment, game, ty_flag_values(arguments, "--set"),
                              ty_flag_value(arguments, "--weights"), error) &&
           verb->run(arguments, &assignment, result, error);
}

const ty_command ty_command_exercise = {
    .name = "exercise",
    .operands = "new LANGUAGE GAME DIR | check GAME PROGRAM | mark GAME CLASS | export GAME DIR",
    .min_operands = 1,
    .max_operands = 4,
    .summary = "set, check and mark a student's own version of a game",
    .details =
        "\"new\" writes a handout, and a starter in python, c, java or javascript. \"check\" runs "
        "a program on fresh cases, stage by stage, explains the first failure, and exits with 1 if "
        "there is one. \"mark\" does that for a whole class, in the sandbox. \"export\" writes the "
        "cases for another judge. Give all four the same --set and --weights.",
    .example = "tileyard exercise new python botmod my-game\n"
               "tileyard exercise check botmod my-game\n"
               "tileyard exercise mark botmod class.zip --db marks.sqlite --csv marks.csv",
    .flags =
        (const ty_flag[]){
            {"--set", "KEY=VALUE", "give a level's option this value in every case", true},
            {"--weights", "STAGE=N,...", "what each stage is worth (default 1 each)"},
            {"--seed", "N", "which cases (default: fresh ones)"},
            {"--json", NULL, "check, mark: end with the result as one line of JSON"},
            {"--stage", "N", "check: only this stage, by its number or its name"},
            {"--save", "FILE", "check: where to save the failing case"},
            {"--sandbox", NULL, "check: build and run the program as \"mark\" does"},
            {"--db", "FILE", "mark: the results, in SQLite; made if need be"},
            {"--csv", "FILE", "mark: write a gradebook"},
            {"--report", "DIR", "mark: write a page for you, and one for each student"},
            {"--no-sandbox", NULL, "mark: run the submissions with all of your own rights"},
            TY_CLASS_FLAGS,
            TY_ENCODING_FLAG,
            {"--format", "cases|gradescope",
             "export: .in and .out pairs (default), or an autograder"},
            {"--case-ms", "N", "a program's time for one case (default 5000)"},
            {"--memory", "MB", "its memory (default 512 in the sandbox)"},
            {"--runtime", "DIR", "a folder, such as a Python environment, for programs to use",
             true},
            {"--jobs", "N", "how many programs to run at once (default: one a core)"},
            {0}},
    .run = run_exercise,
};
