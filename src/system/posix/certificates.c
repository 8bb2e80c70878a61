#include "system/certificates.h"

#include "system/files.h"

void ty_add_system_authorities(const char *host, int port, ty_text *pem) {
    static const char *const lists[] = {
        "/etc/ssl/certs/ca-certificates.crt",                /* Debian, Ubuntu, Arch */
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", /* Fedora, Red Hat */
        "/etc/ssl/ca-bundle.pem",                            /* SUSE */
        "/etc/ssl/cert.pem"};                                /* macOS, the BSDs */
    (void)host;
    (void)port;
    for (int i = 0; i < TY_COUNT(lists); i++)
        if (ty_file_read(lists[i], TY_LONGEST_AUTHORITY_LIST, pem, NULL))
            return;
}
