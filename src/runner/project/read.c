/* Reading a project as it was handed in. */
#include "runner/bundle.h"

#include "runner/project/archive.h"
#include "runner/project/file_names.h"
#include "runner/project/manifest.h"
#include "system/files.h"

/* An archive may be larger than its project, by a .git folder or an environment. */
enum { MAX_NESTED_ARCHIVES = 3, MAX_ARCHIVE_MB = 1000 };

typedef struct reading {
    ty_bundle *bundle;
    bool without_packages;
    ty_error *error;
} reading;

static bool is_left_out(const reading *job, const char *path) {
    static const char *const packages[] = {TY_PACKAGES_FOLDER, NULL};
    return job->without_packages && ty_lies_in(path, packages);
}

static bool read_tree(const reading *job, const char *relative, int depth);

static bool read_folder(const reading *job, const char *path, const char *relative, int depth) {
    if (depth == TY_MAX_FOLDER_DEPTH)
        return ty_reject(job->error, 0, "its folders are nested more than %d deep",
                         TY_MAX_FOLDER_DEPTH);
    const bool is_environment = ty_path_exists(ty_path_join(path, TY_ENVIRONMENT_MARK).text);
    ty_text names = {0};
    bool ok = ty_folder_list(path, &names, job->error);
    for (ty_span rest = ty_span_of(ty_text_string(&names)), name;
         ok && ty_span_split(&rest, '\n', &name) && name.length > 0;) {
        if (ty_is_litter(name) || (is_environment && ty_is_environment_part(name)))
            continue;
        const ty_path inner = ty_path_of(name);
        ok =
            read_tree(job, depth ? ty_path_join(relative, inner.text).text : inner.text, depth + 1);
    }
    ty_text_free(&names);
    return ok;
}

/* Reads origin/relative, which is a file or a folder. */
static bool read_tree(const reading *job, const char *relative, int depth) {
    const ty_path path = ty_path_join(job->bundle->origin.text, relative);
    ty_path_facts facts;
    if (is_left_out(job, relative))
        return true;
    if (!ty_path_examine(path.text, &facts, job->error))
        return false;
    if (!facts.is_file)
        return !facts.is_folder || read_folder(job, path.text, relative, depth);
    ty_bundle_file *file = ty_bundle_add(job->bundle, relative, facts.size, job->error);
    if (file)
        file->executable = facts.executable;
    return file &&
           ty_file_read(path.text, (size_t)TY_MAX_BUNDLE_MB << 20, &file->bytes, job->error);
}

static bool extract(const reading *job, ty_archive *archive, const ty_archive_file *packed) {
    if (packed->fault)
        return ty_reject(job->error, 0, "can't unpack %.200s: %s", packed->path, packed->fault);
    ty_bundle_file *file = ty_bundle_add(job->bundle, packed->path, 0, job->error);
    if (!file)
        return false;
    file->executable = packed->executable;
    for (ty_span piece; ty_archive_read(archive, &piece);) {
        if (!ty_bundle_count_bytes(job->bundle, piece.length, job->error))
            return false;
        ty_text_add_bytes(&file->bytes, piece.data, piece.length);
    }
    return !file->bytes.failed || ty_out_of_memory(job->error);
}

static bool read_archive(const reading *job, const ty_bundle_file *packed) {
    const ty_archive_source source = {
        .bytes = {ty_text_string(&packed->bytes), packed->bytes.length}, .max_mb = MAX_ARCHIVE_MB};
    ty_archive *archive = ty_archive_open(&source, job->error);
    if (!archive)
        return false;
    bool ok = true;
    for (ty_archive_file file; ok && ty_archive_next(archive, &file);)
        ok = is_left_out(job, file.path) || extract(job, archive, &file);
    return ty_archive_close(archive, ok ? job->error : NULL) && ok;
}

/* Takes off the folders that hold every file. */
static void unwrap(ty_bundle *bundle) {
    ty_bundle_sort(bundle);
    if (bundle->count == 0)
        return;
    const char *first = bundle->files[0].path, *last = bundle->files[bundle->count - 1].path;
    size_t length = 0;
    for (size_t i = 0; first[i] && first[i] == last[i]; i++)
        if (first[i] == '/')
            length = i + 1;
    ty_bundle_narrow(bundle, (ty_span){first, length});
}

static bool holds_only_documents(const ty_bundle_file *packed) {
    const ty_archive_source source = {
        .bytes = {ty_text_string(&packed->bytes), packed->bytes.length}, .max_mb = MAX_ARCHIVE_MB};
    ty_archive *archive = ty_archive_open(&source, NULL);
    bool only_documents = archive != NULL;
    for (ty_archive_file file; only_documents && ty_archive_next(archive, &file);)
        only_documents = ty_is_document(file.path);
    return archive && ty_archive_close(archive, NULL) && only_documents;
}

/* Above 0 if `a` is plainly the later version, as "bot (1).zip" is of bot.zip. */
static int compare_versions(const char *a, const char *b) {
    if (ty_is_set_apart(a) != ty_is_set_apart(b))
        return ty_is_set_apart(b) - ty_is_set_apart(a);
    ty_span stem_a = ty_file_stem(a), stem_b = ty_file_stem(b);
    const int number_a = ty_take_copy_number(&stem_a), number_b = ty_take_copy_number(&stem_b);
    if (strcmp(ty_path_of(stem_a).text, ty_path_of(stem_b).text) == 0 && number_a != number_b)
        return number_a - number_b;
    return ty_is_marked_newer(a) - ty_is_marked_newer(b);
}

/* Of several archives, the one that has code and isn't outdated by another. */
static bool choose_among(const ty_bundle_file **archives, int count, const ty_bundle_file **chosen,
                         ty_error *error) {
    int with_code = 0;
    for (int i = 0; i < count; i++)
        if (!holds_only_documents(archives[i]))
            archives[with_code++] = archives[i];
    const char *rivals[TY_MAX_RIVALS];
    int rival_count = 0;
    for (int i = 0; i < with_code && rival_count < TY_MAX_RIVALS; i++) {
        bool is_outdated = false;
        for (int other = 0; other < with_code; other++)
            is_outdated |= compare_versions(archives[other]->path, archives[i]->path) > 0;
        if (!is_outdated) {
            *chosen = archives[i];
            rivals[rival_count++] = archives[i]->path;
        }
    }
    return rival_count <= 1 || ty_reject_rivals(rivals, rival_count, error);
}

static const ty_bundle_file *named_archive(const ty_bundle *bundle, const ty_bundle_file *file) {
    ty_manifest manifest = {0};
    ty_manifest_read(&manifest, &file->bytes, NULL); /* its errors are reported when it is used */
    const char *path = ty_text_string(&manifest.main);
    const ty_bundle_file *archive = ty_is_archive(path) ? ty_bundle_find(bundle, path) : NULL;
    ty_manifest_free(&manifest);
    return archive;
}

/* Finds the archive that stands for the whole project, if no program lies loose beside it. */
static bool choose_archive(const ty_bundle *bundle, const ty_bundle_file **chosen,
                           ty_error *error) {
    enum { MAX_ARCHIVES = 32 };
    static const char *const jar[] = {".jar", NULL};
    const ty_bundle_file *manifest = ty_bundle_manifest(bundle), *archives[MAX_ARCHIVES];
    *chosen = manifest ? named_archive(bundle, manifest) : NULL;
    int count = 0;
    for (int i = 0; !manifest && i < bundle->count; i++) {
        const ty_bundle_file *file = &bundle->files[i];
        const bool is_program = ty_is_source(file->path) || ty_has_ending(file->path, jar) ||
                                strncmp(ty_text_string(&file->bytes), "#!", 2) == 0;
        if (is_program && !ty_is_archive(file->path) && !ty_is_set_apart(file->path))
            return true;
        if (ty_is_archive(file->path) && count < MAX_ARCHIVES)
            archives[count++] = file;
    }
    if (count == 1 && bundle->count == 1)
        *chosen = archives[0];
    return *chosen || choose_among(archives, count, chosen, error);
}

static bool read_project(const reading *job, const char *path) {
    ty_bundle *bundle = job->bundle;
    const ty_path real = ty_path_real(path);
    const bool is_folder = ty_is_folder(real.text);
    bundle->origin = is_folder ? real : ty_path_parent(real.text);
    if (!read_tree(job, is_folder ? "." : ty_path_name(real.text), 0))
        return false;
    for (int nested = 0;; nested++) {
        const ty_bundle_file *archive = NULL;
        unwrap(bundle);
        if (nested < MAX_NESTED_ARCHIVES && !choose_archive(bundle, &archive, job->error))
            return false;
        if (!archive)
            return true;
        ty_bundle packed = *bundle;
        *bundle = (ty_bundle){0};
        const bool ok = read_archive(job, archive);
        ty_bundle_free(&packed);
        if (!ok)
            return false;
    }
}

bool ty_bundle_read(ty_bundle *bundle, const char *path, ty_error *error) {
    ty_error cause = {0};
    bool ok = read_project(&(reading){bundle, false, &cause}, path);
    /* What fills node_modules is nearly always an editor's tools, which the bot doesn't use. */
    if (!ok && bundle->is_too_big) {
        ty_bundle_free(bundle);
        ok = read_project(&(reading){bundle, true, &cause}, path);
    }
    if (!ok && error)
        *error = cause;
    return ok;
}
