#include "cli/commands/exercise.h"
#include "course/exercise/handout.h"
#include "runner/paths.h"
#include "system/files.h"

/* Nothing is replaced, since any of the files may hold a student's work by now. */
static bool save_handout(ty_handout *handout, const char *folder, ty_error *error) {

    for (int i = 0; i < TY_HANDOUT_FILES; i++) {
        const ty_path path = ty_path_join(folder, handout->names[i]);
        if (ty_path_exists(path.text))
            return ty_reject(error, 0, "%s is already there; name another folder", path.text);
    }
    bool ok =
        ty_cli_check_folder(folder, "for the exercise", error) && ty_folder_make(folder, error);
    for (int i = 0; ok && i < TY_HANDOUT_FILES; i++)
        ok = ty_cli_write(ty_path_join(folder, handout->names[i]).text, &handout->texts[i], error);
    return ok;
}

bool ty_exercise_new(const ty_arguments *arguments, const ty_assignment *assignment,
                     ty_cli_result *result, ty_error *error) {
    const char *language = arguments->operands[1], *folder = arguments->operands[3];
    ty_handout handout = {0};
    const bool ok = ty_handout_make(&handout, assignment, language, error) &&
                    save_handout(&handout, folder, error);
    if (ok) {
        const ty_printable shown = ty_printable_of(folder);
        ty_text_printf(&result->out, "Read %s/%s, and write the rules in %s/%s. To check them:\n",
                       shown.text, handout.names[TY_HANDOUT_FILE], shown.text,
                       handout.names[TY_STARTER_FILE]);
        ty_cli_add_check_command(&result->out, assignment, folder);
        ty_text_add_char(&result->out, '\n');
    }
    ty_handout_free(&handout);
    return ok;
}
