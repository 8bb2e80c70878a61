/* The certificate authorities that this computer trusts. */
#ifndef TY_SYSTEM_CERTIFICATES_H
#define TY_SYSTEM_CERTIFICATES_H

#include "tileyard/text.h"

/* Appends their certificates in PEM form, for a connection to that server. It may wait for the
 * network, because Windows fetches an authority's certificate only when a server first needs it. */
void ty_add_system_authorities(const char *host, int port, ty_text *pem);

enum { TY_LONGEST_AUTHORITY_LIST = 16 << 20 };

#endif
