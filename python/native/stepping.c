/* Stepping a batch into NumPy arrays. */
#include "batch_object.h"

enum { MAX_AXES = 3 };

bool ty_py_batch_is_free(const ty_py_batch *self) {
    return !self->busy ||
           PyErr_Format(PyExc_RuntimeError, "%s",
                        self->calls_python ? "the environment is in the middle of a step, so its "
                                             "opponent can't use it, nor can another thread"
                                           : "another thread is stepping this environment");
}

static PyObject *ask_for_reset(const char *message) {
    PyObject *kind = ty_py_function("gymnasium.error", "ResetNeeded");
    if (kind)
        PyErr_SetString(kind, message);
    Py_XDECREF(kind);
    return NULL;
}

static bool is_ready(const ty_py_batch *self) {
    return ty_py_batch_is_free(self) &&
           (self->started || ask_for_reset("call reset() before using the environment"));
}

/* Against an opponent a team's masks and picks lie in one row, as MultiDiscrete has them. */
static int add_agents_axes(const ty_py_batch *self, int size, npy_intp *shape, int axes) {
    const int agents = self->layout->agents;
    if (self->game->simultaneous && !self->settings.opponent_count)
        shape[axes++] = agents;
    else
        size *= agents;
    if (size > 1)
        shape[axes++] = size;
    return axes;
}

PyObject *ty_py_batch_array(const ty_py_batch *self, enum ty_py_output output, int games) {
    static const int types[TY_OUTPUTS] = {NPY_INT8, NPY_INT8, NPY_INT8, NPY_FLOAT32,
                                          NPY_BOOL, NPY_BOOL, NPY_INT8};
    const ty_layout *layout = self->layout;
    npy_intp shape[MAX_AXES] = {games};
    int axes = games > 0;
    if (output == TY_OBSERVATIONS) {
        if (self->game->simultaneous)
            shape[axes++] = layout->agents;
        shape[axes++] = layout->observation_size;
    } else if (output == TY_MASKS) {
        axes = add_agents_axes(self, layout->mask_size, shape, axes);
    } else if (output == TY_REWARDS && layout->rewards > 1) {
        shape[axes++] = layout->rewards;
    }
    return PyArray_SimpleNew(axes, shape, types[output]);
}

/* A view of memory that nobody else refers to any more. The allocator would give memory this large
 * back to the system, and getting it again costs as much as a third of a step. */
static PyObject *recycled_array(ty_py_batch *self, enum ty_py_output output) {
    PyObject **spares = self->spares[output];
    int i = 0;
    while (i < TY_SPARE_ARRAYS - 1 && spares[i] && Py_REFCNT(spares[i]) > 1)
        i++;
    PyObject *owner = spares[i];
    if (!owner || Py_REFCNT(owner) > 1) {
        spares[i] = NULL;
        Py_XDECREF(owner);
        if (!(owner = ty_py_batch_array(self, output, self->settings.count)))
            return NULL;
    }
    memmove(spares + 1, spares, (size_t)i * sizeof(PyObject *));
    spares[0] = owner;
    return PyArray_View((PyArrayObject *)owner, NULL, NULL);
}

PyObject *ty_py_batch_outputs(ty_py_batch *self, int count) {
    PyObject *outputs = PyTuple_New(count);
    for (int output = 0; outputs && output < count; output++) {
        PyObject *array = output <= TY_MASKS
                              ? recycled_array(self, output)
                              : ty_py_batch_array(self, output, self->settings.count);
        if (array)
            PyTuple_SET_ITEM(outputs, output, array);
        else
            Py_CLEAR(outputs);
    }
    return outputs;
}

static ty_buffers buffers_in(PyObject *outputs) {
    void *data[TY_OUTPUTS] = {0};
    for (Py_ssize_t output = 0; output < PyTuple_GET_SIZE(outputs); output++)
        data[output] = ty_py_data(PyTuple_GET_ITEM(outputs, output));
    return (ty_buffers){.observations = data[TY_OBSERVATIONS],
                        .masks = data[TY_MASKS],
                        .seats = data[TY_SEATS],
                        .rewards = data[TY_REWARDS],
                        .terminated = data[TY_TERMINATED],
                        .truncated = data[TY_TRUNCATED],
                        .outcomes = data[TY_OUTCOMES]};
}

/* A step whose opponent raised an exception was played without it, and its arrays are lost. */
static bool check_step(ty_py_batch *self, bool ok) {
    if (!ok && PyErr_Occurred())
        self->started = false;
    else if (!ok)
        PyErr_NoMemory();
    return ok;
}

/* Like `is_ready`, and lets the policies begin the games that have just been started. */
static bool is_ready_to_observe(ty_py_batch *self) {
    if (!is_ready(self))
        return false;
    self->busy = true;
    const bool ok = ty_batch_let_policies_play(self->batch, (ty_range){0, self->settings.count});
    self->busy = false;
    return check_step(self, ok);
}

PyObject *ty_py_batch_overview(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    const ty_layout *layout = ty_batch_overview_layout(self->batch);
    if (!layout)
        return PyErr_Format(PyExc_ValueError, "%s has no state for a critic", self->game->name);
    npy_intp shape[] = {self->settings.count, layout->observation_size};
    PyObject *overviews = PyArray_SimpleNew(2, shape, NPY_INT8);
    if (overviews && !is_ready(self))
        Py_CLEAR(overviews);
    if (overviews)
        ty_batch_overview(self->batch, (ty_range){0, self->settings.count}, ty_py_data(overviews));
    return overviews;
}

PyObject *ty_py_batch_observe(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    PyObject *outputs = self->shared ? PyTuple_GetSlice(self->shared, 0, TY_REWARDS)
                                     : ty_py_batch_outputs(self, TY_REWARDS);
    if (outputs && !is_ready_to_observe(self))
        Py_CLEAR(outputs);
    if (outputs) {
        const ty_buffers buffers = buffers_in(outputs);
        ty_batch_observe(self->batch, (ty_range){0, self->settings.count}, &buffers);
    }
    return outputs;
}

/* What the threads are given. They touch no Python object. */
typedef struct task {
    const ty_py_batch *owner;
    ty_buffers buffers;
    uint64_t seed;
    ty_batch_adviser *adviser;
    int64_t *actions;
} task;

static bool step_range(void *context, ty_range range) {
    const task *given = context;
    return ty_batch_step(given->owner->batch, range, given->owner->picks, &given->buffers);
}

/* Writes the adviser's actions, or without one random actions. */
static bool choose_range(void *context, ty_range range) {
    const task *given = context;
    const ty_py_batch *self = given->owner;
    const size_t each = (size_t)self->layout->agents * (size_t)self->layout->slot_count;
    if (!given->adviser)
        ty_batch_sample(self->batch, range, given->seed, self->picks);
    else if (!ty_batch_adviser_picks(given->adviser, range, self->picks))
        return false;
    for (size_t i = (size_t)range.first * each; i < (size_t)range.end * each; i++)
        given->actions[i] = self->picks[i];
    return true;
}

static bool run_job(ty_py_batch *self, ty_job *job, task given) {
    PyThreadState *thread = job == step_range && self->calls_python ? NULL : PyEval_SaveThread();
    const bool ok = ty_workers_run(self->workers, self->settings.count, job, &given);
    if (thread)
        PyEval_RestoreThread(thread);
    return check_step(self, ok);
}

PyObject *ty_py_batch_step(ty_py_batch *self, PyObject *actions) {
    if (!is_ready(self))
        return NULL;
    /* Reading the actions can run Python code, and so other threads. */
    self->busy = true;
    PyObject *outputs = NULL;
    if (ty_py_to_picks(actions, self->layout, self->settings.count, self->picks))
        outputs = self->shared ? Py_NewRef(self->shared) : ty_py_batch_outputs(self, TY_OUTPUTS);
    if (outputs && !run_job(self, step_range, (task){self, buffers_in(outputs)}))
        Py_CLEAR(outputs);
    self->busy = false;
    return outputs;
}

static PyObject *choose_actions(ty_py_batch *self, task given) {
    npy_intp shape[MAX_AXES] = {self->settings.count};
    const int axes = add_agents_axes(self, self->layout->slot_count, shape, 1);
    PyObject *actions = PyArray_SimpleNew(axes, shape, NPY_INT64);
    if (actions && !is_ready(self))
        Py_CLEAR(actions);
    if (!actions)
        return NULL;
    given.actions = ty_py_data(actions);
    self->busy = true;
    if (!run_job(self, choose_range, given))
        Py_CLEAR(actions);
    self->busy = false;
    return actions;
}

PyObject *ty_py_batch_sample(ty_py_batch *self, PyObject *seed) {
    uint64_t number;
    return ty_py_to_seed(seed, &number) ? choose_actions(self, (task){self, .seed = number}) : NULL;
}

PyObject *ty_py_batch_advice(ty_py_batch *self, PyObject *bot) {
    ty_batch_adviser *adviser = ty_py_batch_is_free(self) ? ty_py_adviser_for(self, bot) : NULL;
    return adviser ? choose_actions(self, (task){self, .adviser = adviser}) : NULL;
}

/* What one game's step writes. */
typedef struct single {
    PyObject *observation, *mask;
    float reward;
    bool terminated, truncated;
    int8_t outcome, seat;
} single;

static bool begin_single(const ty_py_batch *self, single *one, ty_buffers *buffers) {
    if (self->settings.count != 1 || self->layout->rewards != 1) {
        PyErr_SetString(PyExc_ValueError, "this is for one game with one reward");
        return false;
    }
    *one =
        (single){ty_py_batch_array(self, TY_OBSERVATIONS, 0), ty_py_batch_array(self, TY_MASKS, 0)};
    if (!one->observation || !one->mask) {
        Py_XDECREF(one->observation);
        Py_XDECREF(one->mask);
        return false;
    }
    *buffers = (ty_buffers){ty_py_data(one->observation),
                            ty_py_data(one->mask),
                            &one->reward,
                            &one->terminated,
                            &one->truncated,
                            &one->outcome,
                            &one->seat};
    return true;
}

static void set_number(PyObject **info, PyObject *key, int value) {
    PyObject *number = PyLong_FromLong(value);
    if (*info && (!number || PyDict_SetItem(*info, key, number) != 0))
        Py_CLEAR(*info);
    Py_XDECREF(number);
}

/* It takes over the mask. */
static PyObject *info_of(const ty_py_batch *self, const single *one) {
    PyObject *info = PyDict_New();
    if (info && PyDict_SetItem(info, self->mask_key, one->mask) != 0)
        Py_CLEAR(info);
    Py_DECREF(one->mask);
    if (self->settings.opponent_count)
        set_number(&info, self->seat_key, one->seat);
    if (one->terminated || one->truncated)
        set_number(&info, self->outcome_key, one->outcome);
    return info;
}

PyObject *ty_py_batch_observe_one(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    single one;
    ty_buffers buffers;
    if (!is_ready_to_observe(self) || !begin_single(self, &one, &buffers))
        return NULL;
    ty_batch_observe(self->batch, (ty_range){0, 1}, &buffers);
    return Py_BuildValue("NN", one.observation, info_of(self, &one));
}

PyObject *ty_py_batch_step_one(ty_py_batch *self, PyObject *action) {
    int32_t picks[TY_MAX_SEATS * TY_MAX_SLOTS];
    if (!ty_py_to_picks(action, self->layout, 0, picks) || !is_ready(self))
        return NULL;
    if (ty_batch_is_over(self->batch, 0))
        return ask_for_reset("the episode is over: call reset() before the next step()");
    single one;
    ty_buffers buffers;
    if (!begin_single(self, &one, &buffers))
        return NULL;
    self->busy = true;
    const bool ok = ty_batch_step(self->batch, (ty_range){0, 1}, picks, &buffers);
    self->busy = false;
    if (!check_step(self, ok)) {
        Py_DECREF(one.observation);
        Py_DECREF(one.mask);
        return NULL;
    }
    PyObject *info = info_of(self, &one), *reward = PyFloat_FromDouble(one.reward);
    PyObject *answer = info && reward ? PyTuple_Pack(5, one.observation, reward,
                                                     one.terminated ? Py_True : Py_False,
                                                     one.truncated ? Py_True : Py_False, info)
                                      : PyErr_NoMemory();
    Py_DECREF(one.observation);
    Py_XDECREF(reward);
    Py_XDECREF(info);
    return answer;
}
