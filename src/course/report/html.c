#include "course/report/html.h"

#include <ctype.h>

#include "base/embedded.h"
#include "tileyard/registry.h"

extern const ty_embedded ty_report_files[];

static void add_text(ty_text *out, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t character = ty_utf8_next(&text, end);
        const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
        if (character < 0x80 && strchr("&<>\"'", (int)character))
            ty_text_printf(out, "&#%d;", (int)character);
        else if (character != '\r')
            ty_text_add_codepoint(
                out, is_control && character != '\n' && character != '\t' ? '?' : character);
    }
}

static void add_url_part(ty_text *out, const char *text) {
    for (; *text; text++)
        if (isalnum((unsigned char)*text) && *text > 0)
            ty_text_add_char(out, *text);
        else
            ty_text_printf(out, "%%%02X", (unsigned char)*text);
}

void ty_html(ty_text *out, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
        ty_text_add_bytes(out, pattern, (size_t)(mark - pattern));
        if (mark[1] == 't' || mark[1] == 'u')
            (mark[1] == 't' ? add_text : add_url_part)(out, va_arg(arguments, const char *));
        else if (mark[1] == 'i')
            ty_text_add_int(out, va_arg(arguments, int));
        else
            ty_text_printf(out, "%.*f", mark[1] - '0', va_arg(arguments, double));
    }
    ty_text_add(out, pattern);
    va_end(arguments);
}

void ty_page_open(const char *subject, const char *title, const char *home, ty_text *out) {
    ty_html(out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>$t · $t</title>\n<style>\n",
            title, subject);
    ty_text_add(out, ty_embedded_find(ty_report_files, "style.css")->bytes);
    ty_html(out, "</style>\n<header><p>$t", subject);
    if (home)
        ty_html(out, " · <a href=\"$t\">Front page</a>", home);
    ty_html(out, "</p><h1>$t</h1></header>\n<main>\n", title);
}

bool ty_page_close(ty_text *page, ty_report_folder *folder, const char *name, ty_error *error) {
    ty_html(page, "</main>\n" TY_PAGE_FOOTER "$t</footer>\n</html>\n", ty_version());
    const ty_span bytes = {page->data, page->length};
    const bool ok =
        page->failed ? ty_out_of_memory(error) : ty_report_folder_write(folder, name, bytes, error);
    ty_text_free(page);
    return ok;
}

void ty_page_script(ty_text *out, const char *name) {
    ty_text_printf(out, "<script>\n%s</script>\n", ty_embedded_find(ty_report_files, name)->bytes);
}

void ty_page_figure(ty_text *out, const char *label, const char *format, ...) {
    ty_text value = {0};
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&value, format, arguments);
    va_end(arguments);
    ty_html(out, "<div><dt>$t</dt><dd>$t</dd></div>", label, ty_text_string(&value));
    ty_text_free(&value);
}
