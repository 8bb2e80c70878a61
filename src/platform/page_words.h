/* The names that the page knows things by, whether the app runs inside it or in this program. */
#ifndef TY_PLATFORM_PAGE_WORDS_H
#define TY_PLATFORM_PAGE_WORDS_H

#include "app/app.h"
#include "tileyard/json.h"

/* Reads an Input of web/src/types.d.ts. False for one that the app has no name for. */
bool ty_page_input(const ty_json *json, ty_span data, ty_input *input);

const char *ty_page_request_name(ty_request_kind kind);
const char *ty_page_align_name(ty_align align);
const char *ty_page_role_name(ty_role role);

#endif
