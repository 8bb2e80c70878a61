#include "net/trust.h"

#include <libwebsockets.h>
#include <stdlib.h>

#include "system/certificates.h"
#include "system/files.h"

#define USUAL_CAUSES                                                                               \
    "its certificate is not trusted or is for another name, or the link should start with http"

#ifdef LWS_WITH_MBEDTLS /* which the stand-alone program carries */
const char ty_tls_failure_causes[] = USUAL_CAUSES ", or the server refuses TLS 1.2";

static bool can_be_read(const ty_text *certificate) {
    struct lws_x509_cert *parsed = NULL;
    const bool ok =
        !certificate->failed && lws_x509_create(&parsed) == 0 &&
        lws_x509_parse_from_pem(parsed, certificate->data, certificate->length + 1) == 0;
    lws_x509_destroy(&parsed);
    return ok;
}

/* libwebsockets would refuse the whole list for the sake of one odd certificate. */
static void add_readable(const char *list, ty_text *pem) {
    static const char first[] = "-----BEGIN CERTIFICATE-----", last[] = "-----END CERTIFICATE-----";
    ty_text one = {0};
    for (const char *start; (start = strstr(list, first)) && (list = strstr(start, last));) {
        ty_text_clear(&one);
        ty_text_printf(&one, "%.*s%s\n", (int)(list - start), start, last);
        if (can_be_read(&one))
            ty_text_add(pem, one.data);
    }
    ty_text_free(&one);
}

void ty_add_trusted_authorities(const ty_url *server, ty_text *pem) {
    const char *file = getenv("SSL_CERT_FILE");
    ty_text list = {0};
    if (file && *file)
        ty_file_read(file, TY_LONGEST_AUTHORITY_LIST, &list, NULL);
    else
        ty_add_system_authorities(server->host, server->port, &list);
    add_readable(ty_text_string(&list), pem);
    ty_text_free(&list);
}
#else
const char ty_tls_failure_causes[] = USUAL_CAUSES;

void ty_add_trusted_authorities(const ty_url *server, ty_text *pem) {
    (void)server;
    (void)pem;
}
#endif
