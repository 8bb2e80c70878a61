#include "course/store/conditions.h"

#include <fts.h>
#include <sys/stat.h>

#include "base/sha256.h"

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Sizes and dates stand for the contents, since an environment can hold gigabytes. Python writes
 * its caches merely by being used, so they are left out. */
static void hash_folder(ty_path folder, ty_sha256 *hash) {
    FTS *tree = fts_open((char *[]){folder.text, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
    ty_sha256_add(hash, folder.text, strlen(folder.text) + 1);
    for (FTSENT *entry; tree && (entry = fts_read(tree));) {
        if (strcmp(entry->fts_name, "__pycache__") == 0) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL) {
            const struct stat *file = entry->fts_statp;
            const int64_t facts[] = {file->st_size, file->st_mtim.tv_sec, file->st_mtim.tv_nsec};
            ty_sha256_add(hash, entry->fts_path, entry->fts_pathlen + 1);
            ty_sha256_add(hash, facts, sizeof facts);
        }
    }
    if (tree)
        fts_close(tree);
}

void ty_describe_runtimes(const ty_sandbox *sandbox, ty_text *out) {
    if (!sandbox || sandbox->runtime_count == 0)
        return;
    ty_sha256 hash = ty_sha256_start();
    for (int i = 0; i < sandbox->runtime_count; i++)
        hash_folder(sandbox->runtimes[i], &hash);
    char digest[TY_DIGEST_SIZE];
    ty_sha256_finish(&hash, digest);
    ty_text_printf(out, "; runtime %.12s", digest);
}
