#include "base/base64.h"

#include <limits.h>

enum { DIGIT_BITS = 6, DIGITS = 1 << DIGIT_BITS };

static const char alphabets[][DIGITS + 1] = {
    [TY_BASE64_STANDARD] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    [TY_BASE64_FOR_URLS] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"};

void ty_base64_encode(ty_text *out, ty_span bytes, ty_base64_form form) {
    const char *alphabet = alphabets[form];
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        bits = bits << CHAR_BIT | (uint8_t)bytes.data[i];
        for (held += CHAR_BIT; held >= DIGIT_BITS; held -= DIGIT_BITS)
            ty_text_add_char(out, alphabet[(bits >> (held - DIGIT_BITS)) % DIGITS]);
    }
    if (held == 0)
        return;
    ty_text_add_char(out, alphabet[(bits << (DIGIT_BITS - held)) % DIGITS]);
    if (form == TY_BASE64_STANDARD)
        ty_text_add(out, bytes.length % 3 == 1 ? "==" : "=");
}

bool ty_base64_decode(ty_text *out, ty_span digits) {
    static const char ignored[] = " \t\n\r=";
    const char *alphabet = alphabets[TY_BASE64_STANDARD];
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < digits.length; i++) {
        const char *digit = memchr(alphabet, digits.data[i], DIGITS);
        if (!digit && memchr(ignored, digits.data[i], sizeof ignored - 1))
            continue;
        if (!digit)
            return false;
        bits = bits << DIGIT_BITS | (uint32_t)(digit - alphabet);
        held += DIGIT_BITS;
        if (held >= CHAR_BIT) {
            held -= CHAR_BIT;
            ty_text_add_char(out, (char)(bits >> held & UINT8_MAX));
        }
    }
    return true;
}
