#include "course/intake/unpack.h"

#include "course/intake/sites.h"
#include "runner/project/archive.h"
#include "runner/project/file_names.h"
#include "runner/project/main_file.h"
#include "runner/project/manifest.h"
#include "system/clock.h"
#include "system/files.h"

enum { MAX_DOWNLOAD_MB = 16000, MAX_WRAPPERS = 8 };

/* One that is too big for a submission is cut just past the limit, and so is refused for its size.
 */
static bool unpack_file(ty_archive *archive, const ty_archive_file *file, const char *folder,
                        ty_error *error) {
    ty_span piece;
    bool more = ty_archive_read(archive, &piece);
    if (!ty_tree_write(folder, file->path, piece, file->executable, error))
        return false;
    const ty_path path = ty_path_join(folder, file->path);
    for (uint64_t size = piece.length; more && size <= (uint64_t)TY_MAX_BUNDLE_MB << 20;
         size += piece.length) {
        more = ty_archive_read(archive, &piece);
        if (more && !ty_file_append(path.text, piece.data, piece.length, error))
            return false;
    }
    return true;
}

/* To the disk and not into memory, and with no limit that one student could reach for the class. */
static bool unpack(ty_class *students, const ty_intake *intake, ty_path *path, ty_error *error) {
    const ty_path packed = *path;
    if (!ty_scratch_folder(&students->scratch, path, error))
        return false;
    const ty_archive_source source = {
        .path = packed.text, .encoding = intake->encoding, .max_mb = MAX_DOWNLOAD_MB};
    ty_archive *archive = ty_archive_open(&source, error);
    if (!archive)
        return false;
    bool ok = true;
    for (ty_archive_file file; ok && ty_archive_next(archive, &file);) {
        ty_error cause = {0};
        if (ty_interrupted())
            ok = ty_fail(error, "interrupted");
        else if (file.fault)
            ty_set_aside(&students->set_aside, file.path, file.fault);
        else if (unpack_file(archive, &file, path->text, &cause))
            continue;
        else if (cause.kind == TY_BAD_INPUT)
            ty_set_aside(&students->set_aside, file.path,
                         "its name can't be used on this computer");
        else
            ok = ty_fail(error, "can't unpack it in the build cache: %s", cause.message);
    }
    return ty_archive_close(archive, ok ? error : NULL) && ok;
}

static bool is_own_file(const ty_intake *intake, const char *path) {
    static const char *const companions[] = {"", "-wal", "-shm", "-journal", "-lock", NULL};
    for (const char *const *file = intake->own_files; file && *file; file++) {
        const char *name = ty_path_name(path), *own = ty_path_name(*file);
        if (strncmp(name, own, strlen(own)) == 0 &&
            ty_span_find(ty_span_of(name + strlen(own)), companions) >= 0 &&
            ty_same_file(ty_path_join(ty_path_parent(path).text, own).text, *file))
            return true;
    }
    return ty_path_exists(ty_path_join(path, TY_REPORT_MARK).text);
}

static void mark_strays(ty_download *download, const ty_intake *intake) {
    for (ty_item *item = download->items; item < download->items + download->count; item++) {
        const ty_path path = ty_item_path(download, item);
        if (is_own_file(intake, path.text))
            item->aside = "";
        else if (ty_span_equals(ty_span_of(item->file.data), TY_PACKAGES_FOLDER))
            item->aside = "it holds JavaScript packages";
    }
}

static bool read_site(ty_download *download, bool *is_site, ty_error *error) {
    *is_site = true;
    if (ty_is_gradescope(download))
        return ty_read_gradescope(download, error);
    *is_site = ty_read_moodle(download) || ty_read_blackboard(download) || ty_read_canvas(download);
    return true;
}

/* The folder or archive that is all there is, but for documents such as a roster; or NULL. */
static ty_item *lone_container(const ty_download *download) {
    ty_item *lone = NULL;
    for (ty_item *item = download->items; item < download->items + download->count; item++) {
        if (item->aside || (!item->is_folder && ty_is_document(item->file.data)))
            continue;
        if (lone || !(item->is_folder || ty_is_archive(item->file.data)))
            return NULL;
        lone = item;
    }
    return lone;
}

static bool holds_a_program(const char *path) {
    ty_bundle bundle = {0};
    bool found = !ty_bundle_read(&bundle, path, NULL) || ty_bundle_manifest(&bundle);
    for (int i = 0; i < bundle.count && !found; i++)
        found = ty_is_main_file(&bundle.files[i]);
    ty_bundle_free(&bundle);
    return found;
}

/* Whether it has several programs side by side, and so is a class and not one student's project. */
static bool holds_several(const ty_download *download) {
    int programs = 0;
    for (int i = 0; i < download->count; i++)
        if (ty_is_manifest(download->items[i].file.data))
            return false;
    for (const ty_item *item = download->items;
         item < download->items + download->count && programs < 2; item++)
        programs += !item->aside && !ty_is_set_apart(item->file.data) &&
                    holds_a_program(ty_item_path(download, item).text);
    return programs == 2;
}

static bool open_level(ty_download *download, ty_class *students, const ty_intake *intake,
                       ty_path path, ty_error *error) {
    download->encoding = intake->encoding;
    if (!ty_is_folder(path.text) && !unpack(students, intake, &path, error))
        return false;
    if (!ty_download_list(download, path.text, error))
        return false;
    mark_strays(download, intake);
    return true;
}

/* Looks inside a lone folder or archive, and goes on from there if it wraps the class. */
static bool descend(ty_download *download, ty_class *students, const ty_intake *intake, int depth,
                    bool *is_class, ty_error *error) {
    if (!read_site(download, is_class, error))
        return false;
    const ty_item *lone = *is_class || depth == MAX_WRAPPERS ? NULL : lone_container(download);
    if (!lone) {
        *is_class = *is_class || depth == 0 || !intake->one_is_enough || holds_several(download);
        return true;
    }
    ty_download inner = {0};
    const size_t listed = students->set_aside.length;
    const bool ok = open_level(&inner, students, intake, ty_item_path(download, lone), error) &&
                    descend(&inner, students, intake, depth + 1, is_class, error);
    if (ok && *is_class) {
        for (const ty_item *item = download->items; item < download->items + download->count;
             item++)
            if (item != lone)
                ty_set_aside(&students->set_aside, item->file.data,
                             item->aside ? item->aside : "it is no program");
        ty_download_free(download);
        *download = inner;
        return true;
    }
    ty_text_truncate(&students->set_aside, listed);
    ty_download_free(&inner);
    return ok || ty_error_in_file(error, lone->file.data);
}

bool ty_find_download(ty_download *download, ty_class *students, const ty_intake *intake,
                      ty_error *error) {
    if (!ty_path_exists(intake->path))
        return ty_reject(error, 0, "there is no folder of submissions called %s", intake->path);
    if (!ty_is_folder(intake->path) && !ty_is_archive(intake->path))
        return ty_reject(error, 0, "%s is neither a folder of submissions nor an archive of one",
                         intake->path);
    bool is_class;
    return (open_level(download, students, intake, ty_path_of(ty_span_of(intake->path)), error) &&
            descend(download, students, intake, 0, &is_class, error)) ||
           (error->kind == TY_BAD_INPUT && ty_error_in_file(error, intake->path));
}
