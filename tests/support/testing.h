/* cmocka, after the headers that it needs and doesn't include itself. */
#ifndef TY_SUPPORT_TESTING_H
#define TY_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
