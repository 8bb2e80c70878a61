/* Tiled's XML is rewritten as JSON, so that one reader serves both. An element becomes a member of
 * its parent, with its attributes as strings and its text as "data". */
#include <expat.h>

#include "formats/tiled/reader.h"

typedef struct rewriter {
    XML_Parser parser;
    const char *kind;
    ty_text *out, text;
    int depth;
    ty_error fault;
} rewriter;

static void on_start(void *context, const char *name, const char **attributes) {
    rewriter *r = context;
    const int line = (int)XML_GetCurrentLineNumber(r->parser);
    if (r->depth == 0 && strcmp(name, r->kind) != 0)
        ty_reject(&r->fault, line, "this XML holds a <%.40s>, not a Tiled <%s>", name, r->kind);
    if (r->depth == TY_JSON_MAX_DEPTH)
        ty_reject(&r->fault, line, "elements are nested more than %d deep", TY_JSON_MAX_DEPTH);
    if (r->fault.kind != TY_OK)
        XML_StopParser(r->parser, XML_FALSE);
    static const char *const layers[] = {"layer", "objectgroup", "group", NULL};
    const bool is_layer = ty_span_find(ty_span_of(name), layers) >= 0;
    ty_json_open(r->out, r->depth++ == 0 ? NULL : is_layer ? "layer" : name, '{');
    for (; *attributes; attributes += 2)
        ty_json_string(r->out, attributes[0], attributes[1]);
    if (is_layer || strcmp(name, "object") == 0)
        ty_json_int(r->out, "line", line);
    ty_text_clear(&r->text);
}

static void on_end(void *context, const char *name) {
    rewriter *r = context;
    (void)name;
    if (ty_span_trim(ty_span_of_text(&r->text)).length > 0)
        ty_json_string(r->out, "data", r->text.data);
    ty_text_clear(&r->text);
    ty_json_close(r->out, '}');
    r->depth--;
}

static void on_text(void *context, const char *text, int length) {
    ty_text_add_bytes(&((rewriter *)context)->text, text, (size_t)length);
}

/* Entities can multiply a small file without limit, and Tiled never declares any. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations) {
    rewriter *r = context;
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        ty_reject(&r->fault, 1, "a Tiled file declares no entities; remove the DOCTYPE");
        XML_StopParser(r->parser, XML_FALSE);
    }
}

static bool rewrite_xml(ty_span text, const char *kind, ty_text *out, ty_error *error) {
    /* The text is UTF-8 by now, whatever its declaration says. */
    rewriter r = {XML_ParserCreate("UTF-8"), kind, out};
    if (!r.parser)
        return ty_out_of_memory(error);
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    XML_SetStartDoctypeDeclHandler(r.parser, on_doctype);
    const bool ok = XML_Parse(r.parser, text.data, (int)text.length, XML_TRUE) == XML_STATUS_OK;
    if (!ok && r.fault.kind == TY_OK)
        ty_reject(&r.fault, (int)XML_GetCurrentLineNumber(r.parser), "this is not valid XML: %s",
                  XML_ErrorString(XML_GetErrorCode(r.parser)));
    if (!ok && error)
        *error = r.fault;
    XML_ParserFree(r.parser);
    ty_text_free(&r.text);
    return ok;
}

bool ty_tiled_parse(document *file, ty_span text, const char *kind, ty_error *error) {
    const size_t blanks = strspn(text.data, " \t\r\n");
    if (text.data[blanks] == '{')
        ty_text_add_bytes(&file->text, text.data, text.length);
    else if (!rewrite_xml((ty_span){text.data + blanks, text.length - blanks}, kind, &file->text,
                          error))
        return false;
    file->root = ty_parse_json_file(ty_span_of_text(&file->text), &(size_t){0}, error);
    return file->root != NULL;
}
