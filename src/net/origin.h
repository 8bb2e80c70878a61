/* Which web pages may open a socket to the server. */
#ifndef TY_NET_ORIGIN_H
#define TY_NET_ORIGIN_H

#include <stdbool.h>

typedef struct ty_origin_rules {
    const char *machine;        /* this computer's name */
    const char *const *trusted; /* NULL-ended origins, such as a proxy's; or NULL */
} ty_origin_rules;

/* `origin` and `host` are the request's headers. Browsers always send an Origin, so a request
 * without one (NULL) is from a program, and is let in. A page must be the server's own, reached by
 * a number or by this computer's name: any other name could be a stranger's, pointed here. */
bool ty_origin_allowed(const ty_origin_rules *rules, const char *origin, const char *host);

#endif
