/* Which of the organiser's folders the sandbox shows and hides. */
#include "runner/sandbox.h"
#include "system/files.h"
#include "system/processes/tree.h"

static bool add_runtime(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    if (sandbox->runtime_count == TY_MAX_RUNTIMES)
        return ty_reject(error, 0, "there can be at most %d runtimes", TY_MAX_RUNTIMES);
    sandbox->runtimes[sandbox->runtime_count] = ty_path_real(folder);
    const char *real = sandbox->runtimes[sandbox->runtime_count].text;
    if (!folder[0] || !ty_is_folder(real))
        return ty_reject(error, 0, "the runtime %s is not a folder", folder);
    if (strcmp(real, "/") == 0 || strcmp(real, "/tmp") == 0 ||
        strchr(real, ty_search_path_separator))
        return ty_reject(error, 0, "%s can't be a runtime; name a folder of its own", real);
    sandbox->runtime_count++;
    return true;
}

bool ty_sandbox_add_runtime(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    if (!add_runtime(sandbox, folder, error))
        return false;
    const ty_path python = ty_path_real(ty_path_join(folder, "bin/python3").text);
    if (!ty_path_exists(ty_path_join(folder, "pyvenv.cfg").text) || !ty_path_exists(python.text))
        return true;
    const ty_path prefix = ty_path_parent(ty_path_parent(python.text).text);
    return ty_path_within(prefix.text, "/usr") ||
           ty_path_within(prefix.text, sandbox->runtimes[sandbox->runtime_count - 1].text) ||
           add_runtime(sandbox, prefix.text, error);
}

bool ty_sandbox_hide(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    if (!folder || !ty_path_exists(folder))
        return true;
    const ty_path real = ty_path_real(folder);
    bool shown = ty_path_within(real.text, "/usr") && strcmp(real.text, "/usr") != 0;
    for (int i = 0; i < sandbox->runtime_count; i++) {
        if (strcmp(real.text, sandbox->runtimes[i].text) == 0)
            return ty_reject(error, 0,
                             "the runtime %s holds what bots must not see (your home, the results "
                             "or the submissions); give it a folder of its own",
                             real.text);
        shown = shown || ty_path_within(real.text, sandbox->runtimes[i].text);
    }
    for (int i = 0; i < sandbox->hidden_count; i++)
        shown = shown && !ty_path_within(real.text, sandbox->hidden[i].text);
    if (shown && sandbox->hidden_count == TY_MAX_HIDDEN)
        return ty_fail(error, "there are too many folders to hide from the bots");
    if (shown)
        sandbox->hidden[sandbox->hidden_count++] = real;
    return true;
}
