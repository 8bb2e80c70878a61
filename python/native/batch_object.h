/* The object behind every environment. batch.c makes and inspects it, and stepping.c steps it. */
#ifndef TY_PYTHON_BATCH_OBJECT_H
#define TY_PYTHON_BATCH_OBJECT_H

#include "native.h"
#include "workers.h"

/* In the order that `step` returns them. The first three are what `observe` returns. */
enum ty_py_output {
    TY_OBSERVATIONS,
    TY_MASKS,
    TY_SEATS,
    TY_REWARDS,
    TY_TERMINATED,
    TY_TRUNCATED,
    TY_OUTCOMES,
    TY_OUTPUTS
};

/* A caller usually holds the last step's arrays, and perhaps those before, when it steps again. */
enum { TY_SPARE_ARRAYS = 3 };

/* What an opponent needs, if it is a Python function or a weights file. */
typedef struct ty_py_opponent {
    const struct ty_py_batch *owner;
    PyObject *function;
    ty_policy *weights;
} ty_py_opponent;

typedef struct ty_py_batch {
    PyObject head;
    ty_batch *batch;
    const ty_layout *layout;
    const ty_game *game;
    ty_batch_settings settings;
    PyObject *levels;    /* a tuple, which keeps them alive */
    PyObject *opponents; /* likewise */
    ty_py_opponent *opponent_parts;
    bool calls_python;    /* so it steps in one thread, which keeps the interpreter's lock */
    int64_t *start_times; /* of each game's episode */
    ty_workers *workers;
    int32_t *picks;
    PyObject *advisers; /* a dict of capsules, by the bot's name */
    PyObject *shared;   /* the tuple of arrays that every step reuses, or NULL to make new ones */
    /* The memory of the latest observations and masks, the newest first. */
    PyObject *spares[TY_MASKS + 1][TY_SPARE_ARRAYS];
    PyObject *mask_key, *seat_key, *outcome_key;
    bool started; /* Python has reset it */
    bool busy;    /* a thread is stepping it, without the interpreter's lock */
} ty_py_batch;

static inline void *ty_py_data(PyObject *array) { return PyArray_DATA((PyArrayObject *)array); }

/* Puts `opponents` into the settings. Free them after the batch, even if this failed. */
bool ty_py_read_opponents(ty_py_batch *self);
void ty_py_free_opponents(ty_py_batch *self);
/* The adviser for a bot, which the batch keeps from call to call. NULL after an exception. */
ty_batch_adviser *ty_py_adviser_for(const ty_py_batch *self, PyObject *bot);
/* A new array for one output of so many games; with 0, for one game with no axis of its own. */
PyObject *ty_py_batch_array(const ty_py_batch *self, enum ty_py_output output, int games);
/* False, after an exception, if another thread is stepping the batch. */
bool ty_py_batch_is_free(const ty_py_batch *self);
/* A tuple of new arrays for the first `count` outputs. */
PyObject *ty_py_batch_outputs(ty_py_batch *self, int count);

PyObject *ty_py_batch_observe(ty_py_batch *self, PyObject *unused);
PyObject *ty_py_batch_step(ty_py_batch *self, PyObject *actions);
PyObject *ty_py_batch_sample(ty_py_batch *self, PyObject *seed);
PyObject *ty_py_batch_advice(ty_py_batch *self, PyObject *bot);
PyObject *ty_py_batch_overview(ty_py_batch *self, PyObject *unused);
PyObject *ty_py_batch_opponents(ty_py_batch *self, PyObject *unused);
PyObject *ty_py_batch_episodes(ty_py_batch *self, PyObject *unused);
/* For a batch of one: what Gymnasium's `reset` and `step` return. */
PyObject *ty_py_batch_observe_one(ty_py_batch *self, PyObject *unused);
PyObject *ty_py_batch_step_one(ty_py_batch *self, PyObject *action);

#endif
