/* Making and inspecting a batch. */
#include "batch_object.h"

/* An opponent's function may refer back to the environment. */
static int traverse(ty_py_batch *self, visitproc visit, void *arg) {
    Py_VISIT(self->opponents);
    return 0;
}

static void release(ty_py_batch *self) {
    PyObject_GC_UnTrack(self);
    ty_workers_free(self->workers);
    Py_XDECREF(self->advisers);
    ty_batch_free(self->batch);
    PyMem_Free(self->picks);
    PyMem_Free(self->start_times);
    ty_py_free_opponents(self);
    Py_XDECREF(self->opponents);
    Py_XDECREF(self->levels);
    Py_XDECREF(self->shared);
    for (int output = 0; output < TY_COUNT(self->spares); output++)
        for (int i = 0; i < TY_SPARE_ARRAYS; i++)
            Py_XDECREF(self->spares[output][i]);
    Py_XDECREF(self->mask_key);
    Py_XDECREF(self->seat_key);
    Py_XDECREF(self->outcome_key);
    Py_TYPE(self)->tp_free(self);
}

static ty_py_level *level_at(const ty_py_batch *self, Py_ssize_t number) {
    return (ty_py_level *)PyTuple_GET_ITEM(self->levels, number);
}

static bool make_batch(ty_py_batch *self) {
    const ty_level **levels = ty_py_to_levels(self->levels);
    if (!levels)
        return false;
    self->game = levels[0]->game;
    if (!ty_py_read_opponents(self)) {
        PyMem_Free(levels);
        return false;
    }
    ty_error error = {0};
    self->batch = ty_batch_new(levels, (int)PyTuple_GET_SIZE(self->levels), self->settings, &error);
    PyMem_Free(levels);
    return self->batch || ty_py_raise(&error);
}

/* Python gets views of arrays that it can't resize, because the views refer to them. */
static bool share_outputs(ty_py_batch *self) {
    self->shared = ty_py_batch_outputs(self, TY_OUTPUTS);
    for (int output = 0; self->shared && output < TY_OUTPUTS; output++) {
        PyArrayObject *owner = (PyArrayObject *)PyTuple_GET_ITEM(self->shared, output);
        PyObject *view = PyArray_View(owner, NULL, NULL);
        if (!view || PyTuple_SetItem(self->shared, output, view) != 0)
            return false;
    }
    return self->shared != NULL;
}

static bool equip(ty_py_batch *self, int threads, bool copy) {
    self->layout = ty_batch_layout(self->batch);
    const size_t picks = (size_t)self->layout->agents * (size_t)self->layout->slot_count;
    self->picks = PyMem_Calloc((size_t)self->settings.count, picks * sizeof(int32_t));
    self->mask_key = PyUnicode_InternFromString("action_mask");
    self->seat_key = PyUnicode_InternFromString("seat");
    self->outcome_key = PyUnicode_InternFromString("outcome");
    self->advisers = PyDict_New();
    self->start_times = PyMem_Calloc((size_t)self->settings.count, sizeof(int64_t));
    if (!self->picks || !self->start_times || !self->advisers || !self->mask_key ||
        !self->seat_key || !self->outcome_key)
        return PyErr_NoMemory();
    if (threads < 1 || threads > TY_MAX_WORKERS)
        return PyErr_Format(PyExc_ValueError, "threads is from 1 to %d, not %d", TY_MAX_WORKERS,
                            threads);
    threads = self->calls_python ? 1 : ty_min(threads, self->settings.count);
    if (threads > 1 && !(self->workers = ty_workers_new(threads)))
        return PyErr_Format(PyExc_RuntimeError, "can't start %d threads", threads);
    return copy || share_outputs(self);
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"levels", "count",  "view",     "step_limit", "shaping", "opponents",
                            "team",   "record", "portable", "threads",    "copy",    NULL};
    PyObject *levels, *opponents = NULL;
    ty_batch_settings settings = {.count = 1};
    int record = false, portable = false, threads = 1, copy = true;
    if (!PyArg_ParseTupleAndKeywords(
            arguments, keywords, "O!|$iiifO!ippip:Batch", names, &PyTuple_Type, &levels,
            &settings.count, &settings.view, &settings.step_limit, &settings.shaping, &PyTuple_Type,
            &opponents, &settings.team, &record, &portable, &threads, &copy))
        return NULL;
    settings.record = record;
    settings.portable = portable;
    ty_py_batch *self = (ty_py_batch *)type->tp_alloc(type, 0);
    if (!self)
        return NULL;
    self->levels = Py_NewRef(levels);
    self->settings = settings;
    self->opponents = opponents ? Py_NewRef(opponents) : PyTuple_New(0);
    if (!self->opponents || !make_batch(self) || !equip(self, threads, copy))
        Py_CLEAR(self);
    return (PyObject *)self;
}

static bool has_game(const ty_py_batch *self, int index) {
    if (index < 0 || index >= self->settings.count)
        return PyErr_Format(PyExc_IndexError, "there is no environment %d in a batch of %d", index,
                            self->settings.count);
    return ty_py_batch_is_free(self);
}

static bool to_index(const ty_py_batch *self, PyObject *number, int *index) {
    return PyArg_Parse(number, "i", index) && has_game(self, *index);
}

static PyObject *start(ty_py_batch *self, PyObject *arguments) {
    int index, level;
    PyObject *number;
    uint64_t seed = 0;
    if (!PyArg_ParseTuple(arguments, "iOi", &index, &number, &level) ||
        (number != Py_None && !ty_py_to_seed(number, &seed)) || !has_game(self, index))
        return NULL;
    if (level < TY_ANY_LEVEL || level >= PyTuple_GET_SIZE(self->levels))
        return PyErr_Format(PyExc_ValueError, "there is no level %d in a pool of %zd", level,
                            PyTuple_GET_SIZE(self->levels));
    if (number == Py_None)
        seed = ty_batch_next_seed(self->batch, index);
    if (!ty_batch_start(self->batch, index, seed, level))
        return PyErr_NoMemory();
    self->start_times[index] = ty_monotonic_ns();
    self->started = true;
    Py_RETURN_NONE;
}

static PyObject *state(ty_py_batch *self, PyObject *number) {
    int index;
    if (!to_index(self, number, &index))
        return NULL;
    return ty_py_state_copy(level_at(self, ty_batch_level(self->batch, index)),
                            ty_batch_state(self->batch, index));
}

static PyObject *is_over(ty_py_batch *self, PyObject *number) {
    int index;
    return to_index(self, number, &index) ? PyBool_FromLong(ty_batch_is_over(self->batch, index))
                                          : NULL;
}

static PyObject *put(ty_py_batch *self, PyObject *arguments) {
    int index;
    ty_py_state *given;
    if (!PyArg_ParseTuple(arguments, "iO!", &index, &ty_py_state_type, &given) ||
        !has_game(self, index))
        return NULL;
    if (self->settings.opponent_count || self->settings.record ||
        given->level != level_at(self, ty_batch_level(self->batch, index)))
        return PyErr_Format(
            PyExc_ValueError,
            "a state fits only a game of its own level, with no opponent or record");
    ty_batch_put(self->batch, index, given->state);
    self->started = true;
    Py_RETURN_NONE;
}

static PyObject *observe_seat(ty_py_batch *self, PyObject *arguments) {
    int index, seat;
    if (!PyArg_ParseTuple(arguments, "ii", &index, &seat) || !has_game(self, index))
        return NULL;
    if (seat < 0 || seat >= level_at(self, ty_batch_level(self->batch, index))->level->seat_count)
        return PyErr_Format(PyExc_IndexError, "there is no seat %d", seat);
    npy_intp sizes[] = {self->layout->observation_size, self->layout->mask_size};
    PyArrayObject *observation = (PyArrayObject *)PyArray_SimpleNew(1, &sizes[0], NPY_INT8);
    PyArrayObject *mask = (PyArrayObject *)PyArray_SimpleNew(1, &sizes[1], NPY_INT8);
    if (observation && mask)
        ty_batch_observe_seat(self->batch, index, seat, PyArray_DATA(observation),
                              PyArray_DATA(mask));
    return Py_BuildValue("NN", observation, mask);
}

static PyObject *action_text(ty_py_batch *self, PyObject *arguments) {
    int index, seat;
    PyObject *given;
    int32_t picks[TY_MAX_SLOTS];
    ty_layout one_agent = *self->layout;
    one_agent.agents = 1;
    if (!PyArg_ParseTuple(arguments, "iiO", &index, &seat, &given) ||
        !ty_py_to_picks(given, &one_agent, 0, picks) || !has_game(self, index))
        return NULL;
    ty_action action;
    if (!ty_batch_action(self->batch, index, seat, picks, &action) && !self->game->simultaneous)
        Py_RETURN_NONE;
    ty_text text = {0};
    ty_action_format(level_at(self, ty_batch_level(self->batch, index))->level, action, &text);
    return ty_py_take_string(&text);
}

static PyObject *replay(ty_py_batch *self, PyObject *number) {
    int index;
    if (!to_index(self, number, &index))
        return NULL;
    ty_error error = {0};
    ty_match *match = ty_batch_match(self->batch, index, &error);
    if (!match)
        return ty_py_raise(&error);
    ty_text text = {0};
    ty_replay_write(match, &text);
    ty_match_free(match);
    return ty_py_take_string(&text);
}

static PyObject *save(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    if (!ty_py_batch_is_free(self))
        return NULL;
    if (!self->started)
        Py_RETURN_NONE;
    ty_text text = {0};
    ty_batch_save(self->batch, &text);
    return ty_py_take_bytes(&text);
}

static PyObject *load(ty_py_batch *self, PyObject *snapshot) {
    char *bytes;
    Py_ssize_t length;
    ty_error error = {0};
    if (PyBytes_AsStringAndSize(snapshot, &bytes, &length) != 0 || !ty_py_batch_is_free(self))
        return NULL;
    if (!ty_batch_load(self->batch, bytes, (size_t)length, &error))
        return ty_py_raise(&error);
    for (int index = 0; index < self->settings.count; index++)
        self->start_times[index] = ty_monotonic_ns();
    self->started = true;
    Py_RETURN_NONE;
}

static PyObject *list_fields(const ty_layout *layout) {
    PyObject *fields = PyList_New(0);
    for (int i = 0; fields && layout && i < layout->field_count; i++) {
        const ty_field *field = &layout->fields[i];
        ty_py_append(&fields, Py_BuildValue("siiiii", field->name, field->offset, field->rows,
                                            field->columns, field->low, field->high));
    }
    return fields;
}

static PyObject *describe(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    const ty_layout *layout = self->layout;
    PyObject *picks = PyList_New(0);
    for (int slot = 0; picks && slot < layout->slot_count; slot++)
        ty_py_append(&picks, PyLong_FromLong(layout->picks[slot]));
    return Py_BuildValue("iiNNn", layout->view, layout->agents, picks, list_fields(layout),
                         (Py_ssize_t)ty_batch_footprint(self->batch));
}

static PyObject *describe_overview(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    return list_fields(ty_batch_overview_layout(self->batch));
}

static PyObject *get_started(ty_py_batch *self, void *Py_UNUSED(closure)) {
    return PyBool_FromLong(self->started);
}

static PyGetSetDef properties[] = {{"started", (getter)get_started}, {0}};

static PyMethodDef methods[] = {{"describe", (PyCFunction)describe, METH_NOARGS},
                                {"describe_overview", (PyCFunction)describe_overview, METH_NOARGS},
                                {"overview", (PyCFunction)ty_py_batch_overview, METH_NOARGS},
                                {"opponents", (PyCFunction)ty_py_batch_opponents, METH_NOARGS},
                                {"episodes", (PyCFunction)ty_py_batch_episodes, METH_NOARGS},
                                {"start", (PyCFunction)start, METH_VARARGS},
                                {"observe", (PyCFunction)ty_py_batch_observe, METH_NOARGS},
                                {"observe_seat", (PyCFunction)observe_seat, METH_VARARGS},
                                {"step", (PyCFunction)ty_py_batch_step, METH_O},
                                {"sample", (PyCFunction)ty_py_batch_sample, METH_O},
                                {"advice", (PyCFunction)ty_py_batch_advice, METH_O},
                                {"observe_one", (PyCFunction)ty_py_batch_observe_one, METH_NOARGS},
                                {"step_one", (PyCFunction)ty_py_batch_step_one, METH_O},
                                {"state", (PyCFunction)state, METH_O},
                                {"is_over", (PyCFunction)is_over, METH_O},
                                {"put", (PyCFunction)put, METH_VARARGS},
                                {"action_text", (PyCFunction)action_text, METH_VARARGS},
                                {"replay", (PyCFunction)replay, METH_O},
                                {"save", (PyCFunction)save, METH_NOARGS},
                                {"load", (PyCFunction)load, METH_O},
                                {0}};

PyTypeObject ty_py_batch_type = {.ob_base = PyVarObject_HEAD_INIT(NULL, 0).tp_name =
                                     "tileyard._native.Batch",
                                 .tp_doc = "Many games, stepped at once.",
                                 .tp_basicsize = sizeof(ty_py_batch),
                                 .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
                                 .tp_traverse = (traverseproc)traverse,
                                 .tp_new = create,
                                 .tp_dealloc = (destructor)release,
                                 .tp_getset = properties,
                                 .tp_methods = methods};
