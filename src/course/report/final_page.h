/* The final, as a bracket that plays one game after another. */
#ifndef TY_COURSE_REPORT_FINAL_PAGE_H
#define TY_COURSE_REPORT_FINAL_PAGE_H

#include "course/report/pages.h"

bool ty_final_page_write(const ty_site *site, ty_error *error);

#endif
