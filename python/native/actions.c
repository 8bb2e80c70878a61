/* Reading actions from Python objects. */
#include "native.h"

int ty_py_seat(const ty_py_state *self, PyObject *name) {
    const ty_level *level = self->level->level;
    if (name == Py_None)
        return ty_max(0, ty_first_seat(ty_acting(level, self->state)));
    const char *text;
    if (!PyArg_Parse(name, "s", &text))
        return -1;
    const int seat = ty_level_find_seat(level, ty_span_of(text));
    if (seat < 0)
        PyErr_Format(PyExc_ValueError, "there is no seat %R; see level.seats", name);
    return seat;
}

static bool to_span(PyObject *string, ty_span *span) {
    Py_ssize_t length = 0;
    span->data = PyUnicode_AsUTF8AndSize(string, &length);
    span->length = (size_t)length;
    return span->data != NULL;
}

/* Text, one move, or a tuple with a move for each slot. */
static bool to_action(const ty_level *level, PyObject *value, ty_action *action) {
    *action = (ty_action){{0}};
    if (PyUnicode_Check(value)) {
        ty_span text;
        ty_error error = {0};
        return to_span(value, &text) &&
               (ty_action_parse(level, text, action, &error) || ty_py_raise(&error));
    }
    const int slots = level->game->slot_count;
    if (slots == 1 && PyIndex_Check(value) && !PyBool_Check(value))
        return PyArg_Parse(value, "i", &action->slots[0]);
    if (!PyTuple_Check(value) || PyTuple_GET_SIZE(value) != slots)
        return PyErr_Format(
            PyExc_TypeError,
            "an action is text, or a tuple of %d of the numbers from moves(), not %R", slots,
            value);
    for (int slot = 0; slot < slots; slot++)
        if (!PyArg_Parse(PyTuple_GET_ITEM(value, slot), "i", &action->slots[slot]))
            return false;
    return true;
}

static bool add_order(const ty_py_state *self, PyObject *name, PyObject *value, ty_turn *turn) {
    const int seat = ty_py_seat(self, name);
    ty_action action;
    if (seat < 0 || !to_action(self->level->level, value, &action))
        return false;
    if (turn->count == TY_MAX_SEATS)
        return PyErr_Format(PyExc_ValueError, "there are more actions than seats");
    ty_turn_add(turn, seat, action);
    return true;
}

bool ty_py_to_turn(const ty_py_state *self, PyObject *action, ty_turn *turn) {
    turn->count = 0;
    if (PyUnicode_Check(action)) {
        ty_span line;
        ty_error error = {0};
        return to_span(action, &line) &&
               (ty_turn_parse(self->level->level, self->state, line, turn, &error) ||
                ty_py_raise(&error));
    }
    if (!PyDict_Check(action))
        return add_order(self, Py_None, action, turn);
    PyObject *items = PyDict_Items(action);
    bool ok = items != NULL;
    for (Py_ssize_t i = 0; ok && i < PyList_GET_SIZE(items); i++) {
        PyObject *item = PyList_GET_ITEM(items, i);
        ok = add_order(self, PyTuple_GET_ITEM(item, 0), PyTuple_GET_ITEM(item, 1), turn);
    }
    Py_XDECREF(items);
    return ok;
}

/* A game's picks may come in one row, or in a row for each agent. */
static bool check_shape(PyArrayObject *array, const ty_layout *layout, int games) {
    const int each = layout->agents * layout->slot_count;
    const int axes = PyArray_NDIM(array) - (games > 0);
    if (axes >= 0 && (games == 0 || PyArray_DIM(array, 0) == games)) {
        const npy_intp *sizes = PyArray_DIMS(array) + (games > 0);
        if (each == 1
                ? axes == 0
                : (axes == 1 && sizes[0] == each) ||
                      (axes == 2 && sizes[0] == layout->agents && sizes[1] == layout->slot_count))
            return true;
    }
    PyObject *given = PyArray_IntTupleFromIntp(PyArray_NDIM(array), PyArray_DIMS(array));
    PyObject *wanted = games == 0 ? Py_BuildValue(each == 1 ? "()" : "(i)", each)
                                  : Py_BuildValue(each == 1 ? "(i)" : "(ii)", games, each);
    if (given && wanted)
        PyErr_Format(PyExc_ValueError, "actions must have the shape %R, not %R", wanted, given);
    Py_XDECREF(given);
    Py_XDECREF(wanted);
    return false;
}

static bool refuse_pick(long long pick, int limit, size_t position) {
    return PyErr_Format(PyExc_ValueError,
                        "action %lld (at position %zu) is out of range: it must be from 0 to %d",
                        pick, position, limit - 1);
}

/* One pass with no branches, since this is the part of a step that threads can't share. A pick is
 * out of range if it, or its distance below the highest, is negative. */
static bool narrow(const int64_t *restrict wide, size_t count, const ty_layout *layout,
                   int32_t *restrict picks) {
    enum { RUN = 12 }; /* every number of slots divides it */
    uint64_t highest[RUN], signs[RUN] = {0}, any_sign = 0;
    for (int i = 0, slot = 0; i < RUN; i++, slot = slot + 1 < layout->slot_count ? slot + 1 : 0)
        highest[i] = (uint64_t)layout->picks[slot] - 1;
    size_t start = 0;
    for (; start + RUN <= count; start += RUN)
        for (size_t i = 0; i < RUN; i++) {
            signs[i] |= (uint64_t)wide[start + i] | (highest[i] - (uint64_t)wide[start + i]);
            picks[start + i] = (int32_t)wide[start + i];
        }
    for (size_t i = 0; start + i < count; i++) {
        any_sign |= (uint64_t)wide[start + i] | (highest[i] - (uint64_t)wide[start + i]);
        picks[start + i] = (int32_t)wide[start + i];
    }
    for (int i = 0; i < RUN; i++)
        any_sign |= signs[i];
    for (size_t i = 0; any_sign > INT64_MAX && i < count; i++)
        if ((uint64_t)wide[i] > highest[i % RUN])
            return refuse_pick(wide[i], (int)highest[i % RUN] + 1, i);
    return any_sign <= INT64_MAX || PyErr_Format(PyExc_ValueError, "the actions kept changing");
}

static bool to_one_pick(PyObject *action, int limit, int32_t *pick) {
    const Py_ssize_t value = PyNumber_AsSsize_t(action, NULL);
    if (value == -1 && PyErr_Occurred())
        return false;
    *pick = (int32_t)value;
    return (value >= 0 && value < limit) || refuse_pick(value, limit, 0);
}

bool ty_py_to_picks(PyObject *actions, const ty_layout *layout, int games, int32_t *picks) {
    if (games == 0 && layout->agents * layout->slot_count == 1 &&
        (PyLong_CheckExact(actions) || PyArray_IsScalar(actions, Integer)))
        return to_one_pick(actions, layout->picks[0], picks);
    PyArrayObject *array =
        (PyArrayObject *)(PyArray_Check(actions) ? Py_NewRef(actions) : PyArray_FROM_O(actions));
    if (!array)
        return false;
    if (!PyArray_ISINTEGER(array)) {
        PyErr_Format(PyExc_TypeError, "actions must be whole numbers, not %S",
                     PyArray_DESCR(array));
        Py_CLEAR(array);
    } else if (PyArray_TYPE(array) != NPY_INT64 || !PyArray_ISCARRAY_RO(array)) {
        Py_SETREF(array,
                  (PyArrayObject *)PyArray_FROM_OTF((PyObject *)array, NPY_INT64,
                                                    NPY_ARRAY_IN_ARRAY | NPY_ARRAY_FORCECAST));
    }
    const bool ok = array && check_shape(array, layout, games) &&
                    narrow(PyArray_DATA(array),
                           (size_t)ty_max(games, 1) * (size_t)(layout->agents * layout->slot_count),
                           layout, picks);
    Py_XDECREF(array);
    return ok;
}
