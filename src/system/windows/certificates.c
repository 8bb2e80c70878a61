#include "system/certificates.h"

#include <stdlib.h>

#include "system/windows/wide.h"

#include <wincrypt.h>
#include <winhttp.h>

enum { VISIT_MS = 4000 };

/* Checking the server itself makes Windows fetch the authority, if that is one that it trusts. */
static void let_windows_visit(const char *host, int port) {
    wchar_t *name = ty_widen(ty_span_of(host));
    const HINTERNET session = WinHttpOpen(L"Tileyard", WINHTTP_ACCESS_TYPE_NO_PROXY, NULL, NULL, 0);
    WinHttpSetTimeouts(session, VISIT_MS, VISIT_MS, VISIT_MS, VISIT_MS);
    const HINTERNET server = name ? WinHttpConnect(session, name, (INTERNET_PORT)port, 0) : NULL;
    const HINTERNET request =
        WinHttpOpenRequest(server, L"HEAD", L"/", NULL, NULL, NULL, WINHTTP_FLAG_SECURE);
    WinHttpSendRequest(request, NULL, 0, NULL, 0, 0, 0);
    WinHttpCloseHandle(request);
    WinHttpCloseHandle(server);
    WinHttpCloseHandle(session);
    free(name);
}

/* Some authorities are trusted only for other things, such as signing programs. */
static bool may_sign_for_servers(const CERT_CONTEXT *certificate) {
    DWORD size = 0;
    if (!CertGetEnhancedKeyUsage(certificate, 0, NULL, &size))
        return GetLastError() == (DWORD)CRYPT_E_NOT_FOUND; /* nothing limits it */
    CERT_ENHKEY_USAGE *uses = malloc(size);
    bool may = false;
    if (uses && CertGetEnhancedKeyUsage(certificate, 0, uses, &size)) {
        may = uses->cUsageIdentifier == 0 && GetLastError() == (DWORD)CRYPT_E_NOT_FOUND;
        for (DWORD i = 0; i < uses->cUsageIdentifier; i++)
            may |= strcmp(uses->rgpszUsageIdentifier[i], szOID_PKIX_KP_SERVER_AUTH) == 0;
    }
    free(uses);
    return may;
}

static void add_as_pem(const CERT_CONTEXT *certificate, ty_text *pem) {
    const BYTE *bytes = certificate->pbCertEncoded;
    const DWORD length = certificate->cbCertEncoded;
    DWORD size = 0;
    CryptBinaryToStringA(bytes, length, CRYPT_STRING_BASE64HEADER, NULL, &size);
    char *text = malloc(size);
    if (text && CryptBinaryToStringA(bytes, length, CRYPT_STRING_BASE64HEADER, text, &size))
        ty_text_add(pem, text);
    free(text);
}

void ty_add_system_authorities(const char *host, int port, ty_text *pem) {
    let_windows_visit(host, port);
    const HCERTSTORE store = CertOpenSystemStoreW(0, L"ROOT");
    if (!store)
        return;
    for (const CERT_CONTEXT *each = NULL; (each = CertEnumCertificatesInStore(store, each));)
        if (may_sign_for_servers(each))
            add_as_pem(each, pem);
    CertCloseStore(store, 0);
}
