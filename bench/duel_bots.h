/* Bots that exist only to show what the champions' learning is worth. */
#ifndef BENCH_DUEL_BOTS_H
#define BENCH_DUEL_BOTS_H

#include "games/ctf/bots/bots.h"

static void *create_patient_ctf_master(const ty_level *level) {
    enum { ROUND_SIZE = 24 }; /* it then takes about as long as the champion */
    return ty_ctf_new_master(level, ROUND_SIZE);
}

/* One without a `think` if there is none of that name. */
static ty_strategy comparison_bot(const ty_game *game, const char *name) {
    if (game == &ty_ctf_game && strcmp(name, "patient-master") == 0)
        return (ty_strategy){name, "", create_patient_ctf_master, ty_ctf_master.destroy,
                             ty_ctf_master.think};
    return (ty_strategy){0};
}

#endif
