#include "app/room/link.h"

#include <string.h>

enum { HTTP_PORT = 80, HTTPS_PORT = 443, LAST_PORT = 65535 };

static bool is_host_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           (c != '\0' && strchr(".-_:", c));
}

static bool read_authority(ty_url *url) {
    const char *text = url->authority;
    const bool bracketed = text[0] == '[';
    ty_span host = {text + bracketed, strcspn(text + bracketed, bracketed ? "]" : ":")};
    const char *after = host.data + host.length;
    if (bracketed && *after++ != ']')
        return false;
    for (size_t i = 0; i < host.length; i++)
        if (!is_host_character(host.data[i]))
            return false;

    int64_t port = url->secure ? HTTPS_PORT : HTTP_PORT;
    if (*after && (*after != ':' || !ty_span_to_int(ty_span_of(after + 1), &port)))
        return false;
    if (port < 1 || port > LAST_PORT)
        return false;
    url->port = (int)port;
    return host.length > 0 && ty_span_copy(host, url->host, sizeof url->host);
}

static bool reject_link(ty_span text, ty_error *error) {
    return ty_reject(error, 0, "\"%.*s\" is not a link; one looks like http://192.168.1.5:%d/rooms",
                     TY_SPAN(text), TY_DEFAULT_PORT);
}

bool ty_url_parse(const char *text, ty_url *url, ty_error *error) {
    static const char *const schemes[] = {"http", "ws", "https", "wss", NULL};
    enum { FIRST_SECURE_SCHEME = 2 };
    *url = (ty_url){0};
    const ty_span whole = ty_span_trim(ty_span_of(text));
    const char *rest = whole.data, *end = whole.data + whole.length;
    const char *mark = strstr(rest, "://");
    bool valid = true;
    if (mark) {
        const int scheme = ty_span_find((ty_span){rest, (size_t)(mark - rest)}, schemes);
        url->secure = scheme >= FIRST_SECURE_SCHEME;
        valid = scheme >= 0;
        rest = mark + strlen("://");
    }
    for (const char *c = rest; c < end; c++)
        valid = valid && *c > ' ' && *c <= '~';

    const ty_span authority = {rest, strcspn(rest, "/?# \t\r\n")};
    ty_span path = {rest + authority.length, strcspn(rest + authority.length, "?# \t\r\n")};
    while (path.length > 0 && path.data[path.length - 1] == '/')
        path.length--;
    if (valid && ty_span_copy(authority, url->authority, sizeof url->authority) &&
        ty_span_copy(path, url->path, sizeof url->path) && read_authority(url))
        return true;
    return reject_link(whole, error);
}

bool ty_url_is_loopback(const ty_url *url) {
    const ty_span host = ty_span_of(url->host);
    return ty_span_is(host, "localhost") || ty_span_is(host, "::1") ||
           ty_span_is(host, "127.0.0.1");
}

/* Cuts `ending` off the path, if it is there. */
static bool cut_ending(char *path, const char *ending) {
    char *last = strrchr(path, '/');
    if (!last || strcmp(last, ending) != 0)
        return false;
    *last = '\0';
    return true;
}

bool ty_link_parse(const char *text, ty_room_link *link, ty_error *error) {
    *link = (ty_room_link){0};
    if (!ty_url_parse(text, &link->server, error))
        return false;
    /* Without a scheme or a port, any word would pass for a computer's name. */
    if (!strchr(text, ':'))
        return reject_link(ty_span_trim(ty_span_of(text)), error);
    char *path = link->server.path;
    char *last = strrchr(path, '/');
    if (!last || cut_ending(path, TY_ROOMS_PATH) || cut_ending(path, TY_SOCKET_PATH))
        return true;

    *last = '\0';
    if (!cut_ending(path, TY_ROOMS_PATH)) {
        *last = '/'; /* all of it is a proxy's prefix */
        return true;
    }
    if (!ty_is_token(last + 1))
        return ty_reject(error, 0,
                         "the link must end in the room's %d letters and digits; copy "
                         "all of it",
                         TY_TOKEN_LENGTH);
    memcpy(link->room, last + 1, TY_TOKEN_SIZE);
    return true;
}

void ty_link_write(const ty_room_link *link, ty_text *out) {
    const ty_url *server = &link->server;
    ty_text_printf(out, "%s://%s%s" TY_ROOMS_PATH "%s%s", server->secure ? "https" : "http",
                   server->authority, server->path, link->room[0] ? "/" : "", link->room);
}

void ty_link_write_socket(const ty_room_link *link, ty_text *out) {
    const ty_url *server = &link->server;
    ty_text_printf(out, "%s://%s%s" TY_SOCKET_PATH, server->secure ? "wss" : "ws",
                   server->authority, server->path);
}
