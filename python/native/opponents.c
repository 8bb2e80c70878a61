/* A batch's opponents and advisers. A bot is given as a built-in one's name, or as a tuple of a
 * weights file's name and bytes. An opponent may also be a Python function. */
#include "batch_object.h"

static PyObject *copy_of(const ty_py_batch *self, enum ty_py_output output, int count,
                         const int8_t *bytes) {
    PyObject *array = ty_py_batch_array(self, output, count);
    if (array)
        memcpy(ty_py_data(array), bytes, (size_t)PyArray_NBYTES((PyArrayObject *)array));
    return array;
}

/* Says whose actions they were, since the traceback shows only the caller's `step`. */
static void blame_opponent(void) {
    PyObject *kind, *value, *traceback;
    PyErr_Fetch(&kind, &value, &traceback);
    if (kind == PyExc_ValueError || kind == PyExc_TypeError) {
        PyErr_Format(kind, "the opponent's answer is wrong: %S", value);
        Py_DECREF(kind);
        Py_XDECREF(value);
        Py_XDECREF(traceback);
    } else {
        PyErr_Restore(kind, value, traceback);
    }
}

/* A ty_batch_policy. The thread that steps the batch has kept the interpreter's lock for it. */
static bool call_function(void *context, int count, const int8_t *observations, const int8_t *masks,
                          int32_t *picks) {
    const ty_py_opponent *opponent = context;
    if (PyErr_Occurred())
        return false;
    PyObject *seen = copy_of(opponent->owner, TY_OBSERVATIONS, count, observations);
    PyObject *allowed = seen ? copy_of(opponent->owner, TY_MASKS, count, masks) : NULL;
    PyObject *actions =
        allowed ? PyObject_CallFunctionObjArgs(opponent->function, seen, allowed, NULL) : NULL;
    const bool ok = actions && ty_py_to_picks(actions, opponent->owner->layout, count, picks);
    if (actions && !ok)
        blame_opponent();
    Py_XDECREF(seen);
    Py_XDECREF(allowed);
    Py_XDECREF(actions);
    return ok;
}

/* NULL after an exception. The caller frees `weights`, which is set if the bot is a file. */
static const ty_strategy *read_bot(const ty_game *game, PyObject *bot, ty_policy **weights) {
    ty_error error = {0};
    PyObject *file;
    const char *text;
    Py_ssize_t length;
    if (!PyTuple_Check(bot)) {
        if (!PyArg_Parse(bot, "s", &text))
            return NULL;
        const ty_strategy *strategy = ty_strategy_find(game, text, &error);
        if (!strategy)
            ty_py_raise(&error);
        return strategy;
    }
    if (!PyArg_ParseTuple(bot, "Uy#", &file, &text, &length))
        return NULL;
    *weights = ty_policy_read(game, text, (size_t)length, &error);
    if (!*weights)
        PyErr_Format(PyExc_ValueError, "%U: %s", file, error.message);
    return *weights ? &(*weights)->strategy : NULL;
}

bool ty_py_read_opponents(ty_py_batch *self) {
    const Py_ssize_t count = PyTuple_GET_SIZE(self->opponents);
    if (count > TY_MAX_OPPONENTS)
        return PyErr_Format(PyExc_ValueError, "a pool holds at most %d opponents",
                            TY_MAX_OPPONENTS);
    ty_opponent *pool = PyMem_Calloc((size_t)count, sizeof *pool);
    self->settings.opponents = pool;
    self->opponent_parts = PyMem_Calloc((size_t)count, sizeof *self->opponent_parts);
    if (!pool || !self->opponent_parts)
        return PyErr_NoMemory();
    self->settings.opponent_count = (int)count;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *given = PyTuple_GET_ITEM(self->opponents, i);
        ty_py_opponent *parts = &self->opponent_parts[i];
        if (PyCallable_Check(given)) {
            *parts = (ty_py_opponent){self, given};
            pool[i] = (ty_opponent){.policy = call_function, .context = parts};
            self->calls_python = true;
        } else if (!(pool[i].strategy = read_bot(self->game, given, &parts->weights))) {
            return false;
        }
    }
    return true;
}

void ty_py_free_opponents(ty_py_batch *self) {
    for (int i = 0; i < self->settings.opponent_count; i++)
        ty_policy_free(self->opponent_parts[i].weights);
    PyMem_Free(self->opponent_parts);
    PyMem_Free((void *)self->settings.opponents);
}

typedef struct kept_adviser {
    PyObject *bot;
    ty_policy *weights;
    ty_batch_adviser *adviser;
} kept_adviser;

static void release_adviser(PyObject *capsule) {
    kept_adviser *kept = PyCapsule_GetPointer(capsule, NULL);
    ty_batch_adviser_free(kept->adviser);
    ty_policy_free(kept->weights);
    Py_DECREF(kept->bot);
    PyMem_Free(kept);
}

static ty_batch_adviser *add_adviser(const ty_py_batch *self, PyObject *key, PyObject *bot) {
    kept_adviser *kept = PyMem_Calloc(1, sizeof *kept);
    if (!kept)
        return (void *)PyErr_NoMemory();
    PyObject *capsule = PyCapsule_New(kept, NULL, release_adviser);
    if (!capsule) {
        PyMem_Free(kept);
        return NULL;
    }
    kept->bot = Py_NewRef(bot);
    const ty_strategy *strategy = read_bot(self->game, bot, &kept->weights);
    if (strategy && !(kept->adviser = ty_batch_adviser_new(self->batch, strategy)))
        PyErr_NoMemory();
    const bool ok = kept->adviser && PyDict_SetItem(self->advisers, key, capsule) == 0;
    Py_DECREF(capsule);
    return ok ? kept->adviser : NULL;
}

/* Only the latest weights are kept, since a training run may write any number of them. */
ty_batch_adviser *ty_py_adviser_for(const ty_py_batch *self, PyObject *bot) {
    PyObject *key = PyUnicode_Check(bot) ? bot : Py_None;
    PyObject *capsule = PyDict_GetItem(self->advisers, key);
    const kept_adviser *kept = capsule ? PyCapsule_GetPointer(capsule, NULL) : NULL;
    const int is_same = kept ? PyObject_RichCompareBool(kept->bot, bot, Py_EQ) : false;
    if (is_same < 0)
        return NULL;
    return is_same ? kept->adviser : add_adviser(self, key, bot);
}

PyObject *ty_py_batch_opponents(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    npy_intp count = self->settings.count;
    PyObject *array = ty_py_batch_is_free(self) ? PyArray_SimpleNew(1, &count, NPY_INT32) : NULL;
    int32_t *numbers = array ? ty_py_data(array) : NULL;
    for (int index = 0; numbers && index < count; index++)
        numbers[index] = ty_batch_opponent(self->batch, index);
    return array;
}
