/* A league (tileyard/league.h) and a network's integer outputs, as NumPy arrays. */
#include "native.h"

typedef struct ty_py_league {
    PyObject head;
    ty_league *league;
    const ty_game *game;
    PyObject *levels; /* a tuple, which keeps them alive */
    int games, opponent_count;
    ty_policy **policies; /* by opponent; NULL for a built-in one */
    bool is_started;
} ty_py_league;

static void release(ty_py_league *self) {
    ty_league_free(self->league);
    for (int i = 0; self->policies && i < self->opponent_count; i++)
        ty_policy_free(self->policies[i]);
    PyMem_Free(self->policies);
    Py_XDECREF(self->levels);
    Py_TYPE(self)->tp_free(self);
}

static bool make_league(ty_py_league *self, ty_league_settings settings) {
    if (self->opponent_count < 1)
        return PyErr_Format(PyExc_ValueError, "a league needs room for an opponent");
    const ty_level **levels = ty_py_to_levels(self->levels);
    if (!levels)
        return false;
    ty_error error = {0};
    self->game = levels[0]->game;
    self->league = ty_league_new(levels, (int)PyTuple_GET_SIZE(self->levels), settings, &error);
    PyMem_Free(levels);
    if (!self->league)
        return ty_py_raise(&error);
    self->policies = PyMem_Calloc((size_t)self->opponent_count, sizeof(ty_policy *));
    return self->policies || PyErr_NoMemory();
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"levels", "games", "opponents", "step_limit", "seed", NULL};
    PyObject *levels;
    ty_league_settings settings;
    int opponent_count;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O!iiiO&:League", names, &PyTuple_Type,
                                     &levels, &settings.games, &opponent_count,
                                     &settings.step_limit, ty_py_to_seed, &settings.seed))
        return NULL;
    ty_py_league *self = (ty_py_league *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    self->levels = Py_NewRef(levels);
    self->games = settings.games;
    self->opponent_count = opponent_count;
    if (!make_league(self, settings))
        Py_CLEAR(self);
    return (PyObject *)self;
}

static bool is_usable(const ty_py_league *self) {
    return self->league || PyErr_Format(PyExc_MemoryError, "this league ran out of memory earlier");
}

static PyObject *give_up(ty_py_league *self) {
    ty_league_free(self->league);
    self->league = NULL;
    return PyErr_NoMemory();
}

static PyObject *describe(ty_py_league *self, PyObject *Py_UNUSED(unused)) {
    if (!is_usable(self))
        return NULL;
    const ty_features *features = self->game->features;
    PyObject *picks = PyList_New(0), *first_rows = PyList_New(0);
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++)
        if (features->picks[slot] > 0)
            ty_py_append(&picks, PyLong_FromLong(features->picks[slot]));
    for (int game = 0; game < self->games; game++)
        ty_py_append(&first_rows, PyLong_FromLong(ty_league_first_row(self->league, game)));
    return Py_BuildValue("siNN", features->name, features->count, picks, first_rows);
}

/* Neighbouring games share an opponent, whose weights then stay in the processor's cache. */
static PyObject *seat(ty_py_league *self, int number, const ty_strategy *strategy) {
    for (int game = 0; game < self->games; game++)
        if ((int64_t)game * self->opponent_count / self->games == number &&
            !ty_league_set_opponent(self->league, game, strategy))
            return give_up(self);
    Py_RETURN_NONE;
}

static PyObject *seat_weights(ty_py_league *self, int number, PyObject *bytes) {
    ty_error error = {0};
    ty_policy *policy = ty_policy_read(self->game, PyBytes_AS_STRING(bytes),
                                       (size_t)PyBytes_GET_SIZE(bytes), &error);
    if (!policy)
        return ty_py_raise(&error);
    policy->sharpness = 1; /* as varied as the learner */
    ty_policy *seated = self->policies[number];
    if (!seated) {
        self->policies[number] = policy;
        return seat(self, number, &policy->strategy);
    }
    /* Changing only the network lets the bots keep what they know of their levels. */
    ty_network *old = seated->network;
    seated->network = policy->network;
    policy->network = old;
    ty_policy_free(policy);
    Py_RETURN_NONE;
}

static PyObject *set_opponent(ty_py_league *self, PyObject *arguments) {
    int number;
    PyObject *bot;
    if (!PyArg_ParseTuple(arguments, "iO", &number, &bot) || !is_usable(self))
        return NULL;
    if (number < 0 || number >= self->opponent_count)
        return PyErr_Format(PyExc_IndexError, "there is no opponent %d in a league of %d", number,
                            self->opponent_count);
    if (PyBytes_Check(bot))
        return seat_weights(self, number, bot);
    const char *name;
    if (!PyArg_Parse(bot, "s", &name))
        return NULL;
    ty_error error = {0};
    const ty_strategy *strategy = ty_strategy_find(self->game, name, &error);
    if (!strategy)
        return ty_py_raise(&error);
    PyObject *answer = seat(self, number, strategy);
    ty_policy_free(self->policies[number]);
    self->policies[number] = NULL;
    return answer;
}

static void *data_in(PyObject *arrays, int index) {
    return PyArray_DATA((PyArrayObject *)PyTuple_GET_ITEM(arrays, index));
}

/* Starts every game if there are no picks. */
static PyObject *advance(ty_py_league *self, const int64_t *picks, bool once) {
    const npy_intp rows = ty_league_first_row(self->league, self->games);
    const npy_intp features[] = {rows, self->game->features->count};
    const npy_intp masks[] = {rows, ty_pick_count(self->game->features)};
    PyObject *arrays =
        Py_BuildValue("NNNNN", PyArray_ZEROS(2, features, NPY_INT8, 0),
                      PyArray_ZEROS(2, masks, NPY_BOOL, 0), PyArray_ZEROS(1, &rows, NPY_FLOAT32, 0),
                      PyArray_ZEROS(1, &rows, NPY_BOOL, 0), PyArray_ZEROS(1, &rows, NPY_INT8, 0));
    if (!arrays)
        return NULL;
    const ty_league_rows out = {data_in(arrays, 0), data_in(arrays, 1), data_in(arrays, 2),
                                data_in(arrays, 3), data_in(arrays, 4)};
    if (picks ? ty_league_step(self->league, picks, &out)
              : ty_league_start(self->league, once, &out))
        return arrays;
    Py_DECREF(arrays);
    return give_up(self);
}

static PyObject *start(ty_py_league *self, PyObject *once) {
    PyObject *arrays = is_usable(self) ? advance(self, NULL, once == Py_True) : NULL;
    self->is_started |= arrays != NULL;
    return arrays;
}

static PyObject *step(ty_py_league *self, PyObject *actions) {
    PyArrayObject *picks =
        (PyArrayObject *)PyArray_FROMANY(actions, NPY_INT64, 2, 2, NPY_ARRAY_IN_ARRAY);
    PyObject *arrays = NULL;
    if (picks && is_usable(self)) {
        const int rows = ty_league_first_row(self->league, self->games);
        const int slots = ty_picked_slot_count(self->game->features);
        if (!self->is_started)
            PyErr_Format(PyExc_RuntimeError, "call start() before the first step()");
        else if (PyArray_DIM(picks, 0) != rows || PyArray_DIM(picks, 1) != slots)
            PyErr_Format(PyExc_ValueError, "the picks must have the shape (%d, %d)", rows, slots);
        else
            arrays = advance(self, PyArray_DATA(picks), false);
    }
    Py_XDECREF(picks);
    return arrays;
}

static PyMethodDef methods[] = {{"describe", (PyCFunction)describe, METH_NOARGS, NULL},
                                {"set_opponent", (PyCFunction)set_opponent, METH_VARARGS, NULL},
                                {"start", (PyCFunction)start, METH_O, NULL},
                                {"step", (PyCFunction)step, METH_O, NULL},
                                {0}};

PyTypeObject ty_py_league_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "tileyard._native.League",
    .tp_basicsize = sizeof(ty_py_league),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = create,
    .tp_dealloc = (destructor)release,
    .tp_methods = methods,
};

static PyObject *outputs_for(const ty_network *network, PyArrayObject *inputs) {
    if (PyArray_DIM(inputs, 1) != network->inputs)
        return PyErr_Format(PyExc_ValueError, "the network takes %d inputs", network->inputs);
    const npy_intp shape[] = {PyArray_DIM(inputs, 0), network->outputs};
    PyArrayObject *outputs = (PyArrayObject *)PyArray_EMPTY(2, shape, NPY_INT32, 0);
    for (npy_intp row = 0; outputs && row < shape[0]; row++)
        ty_network_run(network, PyArray_GETPTR1(inputs, row), PyArray_GETPTR1(outputs, row));
    return (PyObject *)outputs;
}

PyObject *ty_py_run_network(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *bytes;
    Py_ssize_t length;
    PyObject *rows;
    if (!PyArg_ParseTuple(arguments, "y#O", &bytes, &length, &rows))
        return NULL;
    ty_error error = {0};
    ty_network *network = ty_network_read(bytes, (size_t)length, &error);
    if (!network)
        return ty_py_raise(&error);
    PyObject *inputs = PyArray_FROMANY(rows, NPY_INT8, 2, 2, NPY_ARRAY_IN_ARRAY);
    PyObject *outputs = inputs ? outputs_for(network, (PyArrayObject *)inputs) : NULL;
    Py_XDECREF(inputs);
    ty_network_free(network);
    return outputs;
}
