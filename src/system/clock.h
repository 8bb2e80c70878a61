/* Time, fresh seeds and Ctrl-C. */
#ifndef TY_SYSTEM_CLOCK_H
#define TY_SYSTEM_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

/* Milliseconds on a steady clock, and of this process's CPU time. */
double ty_now_ms(void);
double ty_cpu_ms(void);

/* An unpredictable seed of 53 bits, which JSON readers keep exactly. */
uint64_t ty_fresh_seed(void);

/* After this, the first SIGINT or SIGTERM only makes ty_interrupted true; a second one kills. */
void ty_catch_interrupts(void);
bool ty_interrupted(void);

#endif
