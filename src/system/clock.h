/* Time, fresh seeds and Ctrl-C. */
#ifndef TY_SYSTEM_CLOCK_H
#define TY_SYSTEM_CLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Milliseconds on a steady clock, and of this process's CPU time. */
double ty_now_ms(void);
double ty_cpu_ms(void);
/* Waits so long, or until a Ctrl-C. */
void ty_sleep_ms(int ms);

/* Milliseconds since 1970, and such a time on the local calendar: "03 Mar 2027, 14:05". */
double ty_date_ms(void);
void ty_describe_date(double date_ms, char *out, size_t size);

/* An unpredictable seed of 53 bits, which JSON readers keep exactly. */
uint64_t ty_fresh_seed(void);

/* After this, the first SIGINT or SIGTERM only makes ty_interrupted true; a second one kills. */
void ty_catch_interrupts(void);
bool ty_interrupted(void);

#endif
