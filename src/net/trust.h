/* Whom the client trusts to vouch for a wss:// server: the authorities in the file that the
 * variable SSL_CERT_FILE names, or else the system's. */
#ifndef TY_NET_TRUST_H
#define TY_NET_TRUST_H

#include "app/room/link.h"

/* Appends the certificates to give libwebsockets; none where its TLS library finds them itself.
 * It may wait for the network. */
void ty_add_trusted_authorities(const ty_url *server, ty_text *pem);

/* What may be wrong with a server, when TLS fails. */
extern const char ty_tls_failure_causes[];

#endif
