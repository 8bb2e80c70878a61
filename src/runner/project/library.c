#include "runner/project/library.h"

#include "base/embedded.h"
#include "runner/project/file_names.h"
#include "runner/project/tokens.h"

extern const ty_embedded ty_header_files[];

/* The archive is too large to be written out as C, so the assembler copies it in. */
extern const char archive_start[] __asm__("ty_archive_start"), archive_end[] __asm__(
                                                                   "ty_archive_end");
__asm__(".data\n"
        "ty_archive_start: .incbin \"" TY_LIBRARY_FILE "\"\n"
        "ty_archive_end:\n"
        ".text\n");

bool ty_uses_library(const ty_bundle *bundle) {
    static const char *const angled[] = {"# include < tileyard /", NULL};
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++)
        if (ty_is_source(file->path) &&
            (ty_source_has(file, angled) ||
             strstr(ty_text_string(&file->bytes), "include \"tileyard/")))
            return true;
    return false;
}

static bool add_file(ty_bundle *bundle, const char *name, ty_span bytes, ty_error *error) {
    ty_bundle_file *file =
        ty_bundle_add(bundle, ty_path_join(TY_LIBRARY_FOLDER, name).text, 0, error);
    if (file)
        ty_text_add_bytes(&file->bytes, bytes.data, bytes.length);
    return file && (!file->bytes.failed || ty_out_of_memory(error));
}

bool ty_add_library(ty_bundle *bundle, ty_error *error) {
    const ty_span archive = {archive_start, (uintptr_t)archive_end - (uintptr_t)archive_start};
    bool ok = add_file(bundle, "libtileyard.a", archive, error);
    for (const ty_embedded *header = ty_header_files; ok && header->name; header++)
        ok = add_file(bundle, header->name, (ty_span){header->bytes, header->length}, error);
    return ok;
}
