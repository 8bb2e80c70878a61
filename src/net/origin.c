#include "net/origin.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <strings.h>

#include "app/room/link.h"

static bool same_site(const ty_url *first, const ty_url *second) {
    return first->secure == second->secure && first->port == second->port &&
           strcasecmp(first->host, second->host) == 0;
}

static bool is_this_machine(const char *host, const char *machine) {
    struct in6_addr number;
    char local_name[sizeof((ty_url){0}).host];
    snprintf(local_name, sizeof local_name, "%s.local", machine);
    return inet_pton(AF_INET, host, &number) == 1 || inet_pton(AF_INET6, host, &number) == 1 ||
           strcasecmp(host, "localhost") == 0 || strcasecmp(host, machine) == 0 ||
           strcasecmp(host, local_name) == 0;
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
