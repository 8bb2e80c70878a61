#include "runner/launch_plan.h"

#include <stdlib.h>

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"

/* The system would refuse a longer one, which would look like a fault of the machine. */
enum { MAX_COMMAND_BYTES = 100000 };

static void add_path(ty_text *variables, const ty_sandbox *sandbox) {
    const char *search = ty_is_confined(sandbox) ? NULL : getenv("PATH");
    ty_text_add(variables, "PATH=");
    for (int i = 0; sandbox && i < sandbox->runtime_count; i++)
        ty_text_printf(variables, "%s/%s%c", sandbox->runtimes[i].text, ty_programs_folder,
                       ty_search_path_separator);
    ty_list_add(variables, search ? search : SYSTEM_PATH);
}

static bool add_inherited(ty_text *variables) {
    /* PYTHONUNBUFFERED would hide a missing flush until the day of the tournament. */
    static const char *const replaced[] = {"PATH", "PYTHONHASHSEED", "PYTHONUNBUFFERED",
                                           "TILEYARD_MEMORY_MB", NULL};
    uv_env_item_t *items;
    int count;
    if (uv_os_environ(&items, &count) != 0)
        return false;
    for (int i = 0; i < count; i++)
        if (ty_span_find(ty_span_of(items[i].name), replaced) < 0)
            ty_text_printf(variables, "%s=%s%c", items[i].name, items[i].value, '\0');
    uv_os_free_environ(items, count);
    return true;
}

bool ty_launch_plan_make(ty_launch_plan *plan, const ty_launch *launch, ty_error *error) {
    *plan = (ty_launch_plan){.spawn = {.command = launch->command,
                                       .folder = launch->folder,
                                       .memory_mb = launch->memory_mb,
                                       .keeps_terminal = launch->keeps_terminal}};
    if (strlen(launch->command) > MAX_COMMAND_BYTES)
        plan->spawn.command = "echo the command is too long >&2 && exit 1";
    ty_text *variables = &plan->variables;
    add_path(variables, launch->sandbox);
    ty_list_add(variables, "PYTHONHASHSEED=0"); /* so that games repeat */
    ty_list_add(variables, "PYTHONDONTWRITEBYTECODE=1");
    if (launch->memory_mb)
        ty_text_printf(variables, "TILEYARD_MEMORY_MB=%d%c", launch->memory_mb, '\0');
    if (!ty_is_confined(launch->sandbox))
        variables->failed |= !add_inherited(variables);
    else if (!ty_confine(plan, launch, error))
        return false;
    plan->spawn.environment = (ty_span){variables->data, variables->length};
    plan->spawn.wrapper = (ty_span){plan->wrapper.data, plan->wrapper.length};
    return !(variables->failed || plan->wrapper.failed) || ty_out_of_memory(error);
}

void ty_launch_plan_free(ty_launch_plan *plan) {
    ty_text_free(&plan->wrapper);
    ty_text_free(&plan->variables);
}
