#include "net/origin.h"

#include <stdio.h>
#include <uv.h>

#include "app/room/link.h"

static bool same_site(const ty_url *first, const ty_url *second) {
    return first->secure == second->secure && first->port == second->port &&
           ty_span_is(ty_span_of(first->host), second->host);
}

static bool is_this_machine(const char *host, const char *machine) {
    struct in6_addr number;
    char local_name[sizeof((ty_url){0}).host];
    snprintf(local_name, sizeof local_name, "%s.local", machine);
    return uv_inet_pton(AF_INET, host, &number) == 0 ||
           uv_inet_pton(AF_INET6, host, &number) == 0 ||
           ty_span_is(ty_span_of(host), "localhost") || ty_span_is(ty_span_of(host), machine) ||
           ty_span_is(ty_span_of(host), local_name);
}

bool ty_origin_allowed(const ty_origin_rules *rules, const char *origin, const char *host) {
    ty_url page, site;
    if (!origin)
        return true;
    if (!strstr(origin, "://") || !ty_url_parse(origin, &page, NULL))
        return false;
    for (const char *const *trusted = rules->trusted; trusted && *trusted; trusted++)
        if (ty_url_parse(*trusted, &site, NULL) && same_site(&page, &site))
            return true;
    return host && ty_url_parse(host, &site, NULL) && same_site(&page, &site) &&
           is_this_machine(page.host, rules->machine);
}
