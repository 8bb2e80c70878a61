#include "platform/page.h"

#include "base/embedded.h"

#ifdef TY_PAGE_IS_BUILT
extern const ty_embedded ty_page_files[];

ty_span ty_web_page(void) { return (ty_span){ty_page_files[0].bytes, ty_page_files[0].length}; }
#else
ty_span ty_web_page(void) { return ty_span_of(""); }
#endif
