/* libtileyard: four grid games on one deterministic engine. */
#ifndef TILEYARD_TILEYARD_H
#define TILEYARD_TILEYARD_H

#include "tileyard/batch.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/import.h"
#include "tileyard/league.h"
#include "tileyard/match.h"
#include "tileyard/registry.h"
#include "tileyard/solve.h"
#include "tileyard/view.h"

#endif
