/* The standalone web page, as built into the program. */
#ifndef TY_PLATFORM_PAGE_H
#define TY_PLATFORM_PAGE_H

#include "tileyard/text.h"

/* The whole of tileyard.html; empty if the WebAssembly tools were missing from the build. */
ty_span ty_web_page(void);

#endif
