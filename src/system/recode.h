/* What encoding.c needs of the system. */
#ifndef TY_SYSTEM_RECODE_H
#define TY_SYSTEM_RECODE_H

#include "tileyard/text.h"

typedef enum ty_recoded { TY_RECODED, TY_INVALID_TEXT, TY_UNKNOWN_ENCODING } ty_recoded;

/* Appends the bytes in another encoding. If some are invalid, it stops within their line. */
ty_recoded ty_recode(ty_span bytes, const char *from, const char *to, ty_text *out);

#endif
