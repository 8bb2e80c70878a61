/* Tiled's XML is rewritten as JSON, so that one reader serves both. */
#include <expat.h>

#include "formats/tiled/reader.h"

/* An element becomes an object, with its attributes as strings and its text as "data". */
typedef struct rewriter {
    XML_Parser parser;
    const char *kind;
    ty_text *out, text;
    const char *open_lists[TY_JSON_MAX_DEPTH + 1]; /* in each element that is still open */
    int depth, data_depth;
    ty_error fault;
} rewriter;

/* Elements that repeat go into the lists that Tiled's JSON has for them. */
static const char *list_for(const char *element) {
    static const char *const lists[][2] = {
        {"layer", "layers"},   {"objectgroup", "layers"}, {"imagelayer", "layers"},
        {"group", "layers"},   {"tileset", "tilesets"},   {"tile", "tiles"},
        {"object", "objects"}, {"chunk", "chunks"},       {"property", "properties"}};
    for (int i = 0; i < TY_COUNT(lists); i++)
        if (strcmp(element, lists[i][0]) == 0)
            return lists[i][1];
    return NULL;
}

static void switch_list(rewriter *r, const char *list) {
    const char *open = r->open_lists[r->depth];
    if (open && list && strcmp(open, list) == 0)
        return;
    if (open)
        ty_json_close(r->out, ']');
    if (list)
        ty_json_open(r->out, list, '[');
    r->open_lists[r->depth] = list;
}

static void on_start(void *context, const char *name, const char **attributes) {
    rewriter *r = context;
    const int line = (int)XML_GetCurrentLineNumber(r->parser);
    if (r->depth == 0 && strcmp(name, r->kind) != 0)
        ty_reject(&r->fault, line, "this XML holds a <%.40s>, not a Tiled <%s>", name, r->kind);
    if (r->depth == TY_JSON_MAX_DEPTH)
        ty_reject(&r->fault, line, "elements are nested more than %d deep", TY_JSON_MAX_DEPTH);
    if (r->fault.kind != TY_OK) {
        XML_StopParser(r->parser, XML_FALSE);
    } else if (r->data_depth > 0 && strcmp(name, "tile") == 0) { /* the oldest form of a layer */
        ty_text_printf(&r->text, "%s,", attributes[0] ? attributes[1] : "0");
    } else {
        const char *list = r->depth > 0 ? list_for(name) : NULL;
        switch_list(r, list);
        ty_json_open(r->out, list || r->depth == 0 ? NULL : name, '{');
        for (; *attributes; attributes += 2)
            ty_json_string(r->out, attributes[0], attributes[1]);
        if (list)
            ty_json_int(r->out, "line", line);
        r->open_lists[++r->depth] = NULL;
        r->data_depth += strcmp(name, "data") == 0;
        ty_text_clear(&r->text);
    }
}

static void on_end(void *context, const char *name) {
    rewriter *r = context;
    if (r->fault.kind != TY_OK || (r->data_depth > 0 && strcmp(name, "tile") == 0))
        return;
    switch_list(r, NULL);
    if (ty_span_trim(ty_span_of(ty_text_string(&r->text))).length > 0)
        ty_json_string(r->out, "data", r->text.data);
    ty_text_clear(&r->text);
    ty_json_close(r->out, '}');
    r->depth--;
    r->data_depth -= strcmp(name, "data") == 0;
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
