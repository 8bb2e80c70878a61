/* Bytes as text, in the Base64 of RFC 4648. */
#ifndef TY_BASE_BASE64_H
#define TY_BASE_BASE64_H

#include "tileyard/text.h"

typedef enum ty_base64_form {
    TY_BASE64_STANDARD, /* with + and /, padded with = */
    TY_BASE64_FOR_URLS  /* with - and _, unpadded */
} ty_base64_form;

/* Appends the digits that stand for `bytes`. */
void ty_base64_encode(ty_text *out, ty_span bytes, ty_base64_form form);
/* Appends the bytes that the standard form stands for, passing over white space and padding. False
 * at any other character that isn't a digit. */
bool ty_base64_decode(ty_text *out, ty_span digits);

#endif
