#include "cli/commands/exercise.h"
#include "cli/commands/exercise_options.h"
#include "course/exercise/handout.h"
#include "runner/paths.h"
#include "system/files.h"

/* Nothing is replaced, since any of the files may hold a student's work by now. */
static bool save_handout(ty_handout *handout, const char *folder, ty_error *error) {
    if (ty_path_exists(folder) && !ty_is_folder(folder))
        return ty_reject(error, 0, "%s is a file; name a folder for the exercise", folder);
    for (int i = 0; i < TY_HANDOUT_FILES; i++) {
        const ty_path path = ty_path_join(folder, handout->names[i]);
        if (ty_path_exists(path.text))
            return ty_reject(error, 0, "%s is already there; name another folder", path.text);
    }
    bool ok = ty_folder_make(folder, error);
    for (int i = 0; ok && i < TY_HANDOUT_FILES; i++)
        ok = ty_cli_write(ty_path_join(folder, handout->names[i]).text, &handout->texts[i], error);
    return ok;
}

int ty_exercise_new(const ty_arguments *arguments, const ty_assignment *assignment) {
    const char *language = arguments->operands[1], *folder = arguments->operands[3];
    ty_error error = {0};
    ty_handout handout = {0};
    ty_text out = {0};
    bool ok = ty_handout_make(&handout, assignment, language, &error) &&
              save_handout(&handout, folder, &error);
    if (ok) {
        ty_text_add(&out, "Read ");
        ty_text_add_printable(&out, ty_path_join(folder, handout.names[TY_HANDOUT_FILE]).text);
        ty_text_add(&out, ", and write the rules in ");
        ty_text_add_printable(&out, ty_path_join(folder, handout.names[TY_STARTER_FILE]).text);
        ty_text_add(&out, ". To check them:\n");
        ty_cli_add_check_command(&out, assignment, folder);
        ty_text_add_char(&out, '\n');
        ok = ty_cli_print(&out, &error);
    }
    ty_text_free(&out);
    ty_handout_free(&handout);
    return ok ? 0 : ty_cli_report(&error);
}
