/* Reading a date with its time of day. */
#ifndef TY_SYSTEM_DATES_H
#define TY_SYSTEM_DATES_H

#include "tileyard/text.h"

/* Reads "2026-10-01 23:59:00" as seconds since 1970. The time may follow a "T" or a "-", have
 * dashes for colons, and end in a fraction. Without a zone such as "Z" or "-07:00" it is this
 * computer's time. Without seconds, or without a time, it is the last of that minute or day. */
bool ty_read_date(ty_span text, int64_t *seconds);

#endif
