#include "course/store/conditions.h"

#include "base/sha256.h"
#include "system/files.h"

/* Sizes and dates stand for the contents, since an environment can hold gigabytes. Python writes
 * its caches merely by being used, so they are left out. */
static void hash_folder(const char *path, ty_sha256 *hash) {
    ty_text names = {0};
    ty_path_facts facts;
    if (strcmp(ty_path_name(path), "__pycache__") == 0 || !ty_path_examine(path, &facts, NULL))
        return;
    ty_sha256_add(hash, path, strlen(path) + 1);
    if (facts.is_folder)
        ty_folder_list(path, &names, NULL);
    else
        ty_sha256_add(hash, (int64_t[]){(int64_t)facts.size, facts.changed_ns},
                      2 * sizeof(int64_t));
    for (ty_span rest = ty_span_of(ty_text_string(&names)), name;
         ty_span_split(&rest, '\n', &name) && name.length > 0;)
        hash_folder(ty_path_join(path, ty_path_of(name).text).text, hash);
    ty_text_free(&names);
}

void ty_describe_runtimes(const ty_sandbox *sandbox, ty_text *out) {
    if (!sandbox || sandbox->runtime_count == 0)
        return;
    ty_sha256 hash = ty_sha256_start();
    for (int i = 0; i < sandbox->runtime_count; i++)
        hash_folder(sandbox->runtimes[i].text, &hash);
    char digest[TY_DIGEST_SIZE];
    ty_sha256_finish(&hash, digest);
    ty_text_printf(out, "; runtime %.12s", digest);
}
