/* A batch's opponents, given as built-in bots' names or as Python functions. */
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
    const ty_py_policy *policy = context;
    if (PyErr_Occurred())
        return false;
    PyObject *seen = copy_of(policy->owner, TY_OBSERVATIONS, count, observations);
    PyObject *allowed = seen ? copy_of(policy->owner, TY_MASKS, count, masks) : NULL;
    PyObject *actions =
        allowed ? PyObject_CallFunctionObjArgs(policy->function, seen, allowed, NULL) : NULL;
    const bool ok = actions && ty_py_to_picks(actions, policy->owner->layout, count, picks);
    if (actions && !ok)
        blame_opponent();
    Py_XDECREF(seen);
    Py_XDECREF(allowed);
    Py_XDECREF(actions);
    return ok;
}

bool ty_py_read_opponents(ty_py_batch *self) {
    const Py_ssize_t count = PyTuple_GET_SIZE(self->opponents);
    if (count > TY_MAX_OPPONENTS)
        return PyErr_Format(PyExc_ValueError, "a pool holds at most %d opponents",
                            TY_MAX_OPPONENTS);
    ty_opponent *pool = PyMem_Calloc((size_t)count, sizeof *pool);
    self->settings.opponents = pool;
    self->settings.opponent_count = (int)count;
    self->policies = PyMem_Calloc((size_t)count, sizeof *self->policies);
    if (!pool || !self->policies)
        return PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *given = PyTuple_GET_ITEM(self->opponents, i);
        if (PyCallable_Check(given)) {
            self->policies[i] = (ty_py_policy){self, given};
            pool[i] = (ty_opponent){.policy = call_function, .context = &self->policies[i]};
            self->calls_python = true;
            continue;
        }
        const char *name;
        ty_error error = {0};
        if (!PyArg_Parse(given, "s", &name))
            return false;
        if (!(pool[i].strategy = ty_strategy_find(self->game, name, &error)))
            return ty_py_raise(&error);
    }
    return true;
}

PyObject *ty_py_batch_opponents(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    npy_intp count = self->settings.count;
    PyObject *array = ty_py_batch_is_free(self) ? PyArray_SimpleNew(1, &count, NPY_INT32) : NULL;
    int32_t *numbers = array ? ty_py_data(array) : NULL;
    for (int index = 0; numbers && index < count; index++)
        numbers[index] = ty_batch_opponent(self->batch, index);
    return array;
}
