/* What a policy sees of Capture the Flag, for the champion to use while it looks ahead. */
#ifndef TY_GAMES_CTF_TRAINING_FEATURES_H
#define TY_GAMES_CTF_TRAINING_FEATURES_H

#include "games/ctf/bots/bots.h"
#include "tileyard/policy.h"

enum { CTF_POLICY_PICKS = 12 };

/* The same as the `describe` of ty_ctf_features, for a position that has been read. */
void ty_ctf_describe_seat(const ctf_position *position, int seat, ty_situation *out);

extern const ty_features ty_ctf_features;

#endif
