/* tileyard.State: the plain game, for search. */
#include "native.h"

enum { STATE_FORMAT = 2 };

static const ty_level *level_of(const ty_py_state *self) { return self->level->level; }

static ty_py_state *allocate(ty_py_level *level) {
    ty_py_state *self = PyObject_New(ty_py_state, &ty_py_state_type);
    if (!self)
        return NULL;
    self->level = (ty_py_level *)Py_NewRef(level);
    self->state = PyMem_Malloc(level->level->state_size);
    if (!self->state) {
        Py_CLEAR(self);
        PyErr_NoMemory();
    }
    return self;
}

static void release(ty_py_state *self) {
    PyMem_Free(self->state);
    Py_DECREF(self->level);
    PyObject_Free(self);
}

static PyObject *start(PyTypeObject *Py_UNUSED(type), PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"level", "seed", NULL};
    ty_py_level *level;
    uint64_t seed = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O!|O&:State", names, &ty_py_level_type,
                                     &level, ty_py_to_seed, &seed))
        return NULL;
    if (level->recalled_from)
        return PyErr_Format(PyExc_ValueError,
                            "a level from an observation can't be started afresh");
    ty_py_state *self = allocate(level);
    if (self)
        ty_state_start(level->level, self->state, seed);
    return (PyObject *)self;
}

PyObject *ty_py_state_copy(ty_py_level *level, const ty_state *state) {
    ty_py_state *self = allocate(level);
    if (self)
        ty_state_copy(level->level, self->state, state);
    return (PyObject *)self;
}

PyObject *ty_py_recall_state(PyObject *Py_UNUSED(module), PyObject *arguments) {
    ty_py_level *level;
    const char *text;
    uint64_t seed;
    if (!PyArg_ParseTuple(arguments, "O!sO&", &ty_py_level_type, &level, &text, ty_py_to_seed,
                          &seed))
        return NULL;
    ty_error error = {0};
    ty_json *observation = ty_json_parse(text, strlen(text), &error);
    if (!observation)
        return ty_py_raise(&error);
    ty_py_state *self = allocate(level);
    if (self && !ty_state_recall(level->level, self->state, observation, seed, &error)) {
        Py_CLEAR(self);
        ty_py_raise(&error);
    }
    ty_json_free(observation);
    return (PyObject *)self;
}

static unsigned long long checksum(const ty_level *level, const void *bytes) {
    const uint64_t version = ty_hash_bytes(0, ty_version(), strlen(ty_version()));
    return ty_hash_bytes(version, bytes, level->state_size);
}

static PyObject *reduce(ty_py_state *self, PyObject *Py_UNUSED(arguments)) {
    return Py_BuildValue(
        "N(iOy#K)", ty_py_function("tileyard._native", "restore_state"), STATE_FORMAT, self->level,
        self->state, (Py_ssize_t)level_of(self)->state_size, checksum(level_of(self), self->state));
}

PyObject *ty_py_restore_state(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int format;
    ty_py_level *level;
    const char *bytes;
    Py_ssize_t length;
    unsigned long long sum;
    if (!PyArg_ParseTuple(arguments, "iO!y#K", &format, &ty_py_level_type, &level, &bytes, &length,
                          &sum))
        return NULL;
    if (format != STATE_FORMAT || (size_t)length != level->level->state_size ||
        sum != checksum(level->level, bytes))
        return PyErr_Format(PyExc_ValueError,
                            "the state is damaged, or from another version of Tileyard");
    return ty_py_state_copy(level, (const ty_state *)bytes);
}

static PyObject *duplicate(ty_py_state *self, PyObject *Py_UNUSED(argument)) {
    return ty_py_state_copy(self->level, self->state);
}

static PyObject *reseed(ty_py_state *self, PyObject *number) {
    uint64_t seed;
    if (!ty_py_to_seed(number, &seed))
        return NULL;
    ty_state_redact(self->state, seed);
    Py_RETURN_NONE;
}

static PyObject *step(ty_py_state *self, PyObject *action) {
    ty_turn turn;
    ty_error error;
    if (!ty_py_to_turn(self, action, &turn))
        return NULL;
    if (!ty_turn_check(level_of(self), self->state, &turn, &error))
        return ty_py_raise(&error);
    ty_step(level_of(self), self->state, &turn, NULL);
    Py_RETURN_NONE;
}

static PyObject *move_text(const ty_level *level, int slot, ty_move move) {
    ty_text text = {0};
    ty_move_format(level, slot, move, &text);
    return ty_py_take_string(&text);
}

static PyObject *list_choices(ty_py_state *self, PyObject *arguments, PyObject *keywords,
                              bool as_text) {
    static char *names[] = {"seat", "slot", NULL};
    PyObject *name = Py_None;
    int slot = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|Oi", names, &name, &slot))
        return NULL;
    const ty_level *level = level_of(self);
    if (slot < 0 || slot >= level->game->slot_count)
        return PyErr_Format(PyExc_ValueError, "the slot is from 0 to %d, not %d",
                            level->game->slot_count - 1, slot);
    const int seat = ty_py_seat(self, name);
    if (seat < 0)
        return NULL;
    ty_move choices[TY_MAX_CHOICES];
    const int count = ty_choices(level, self->state, seat, slot, choices);
    PyObject *list = PyList_New(0);
    for (int i = 0; list && i < count; i++)
        ty_py_append(&list,
                     as_text ? move_text(level, slot, choices[i]) : PyLong_FromLong(choices[i]));
    return list;
}

static PyObject *legal(ty_py_state *self, PyObject *arguments, PyObject *keywords) {
    return list_choices(self, arguments, keywords, true);
}

static PyObject *moves(ty_py_state *self, PyObject *arguments, PyObject *keywords) {
    return list_choices(self, arguments, keywords, false);
}

static PyObject *observation(ty_py_state *self, PyObject *Py_UNUSED(arguments)) {
    PyObject *loads = ty_py_function("json", "loads");
    if (!loads)
        return NULL;
    ty_text text = {0};
    ty_observe(level_of(self), self->state, &text);
    PyObject *value = PyObject_CallFunction(loads, "N", ty_py_take_string(&text));
    Py_DECREF(loads);
    return value;
}

static PyObject *advice(ty_py_state *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"bot", "seat", "seed", NULL};
    const char *name;
    PyObject *seat_name = Py_None;
    uint64_t seed = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "s|OO&:advice", names, &name, &seat_name,
                                     ty_py_to_seed, &seed))
        return NULL;
    const ty_level *level = level_of(self);
    ty_error error = {0};
    const ty_strategy *strategy = ty_strategy_find(level->game, name, &error);
    const int seat = strategy ? ty_py_seat(self, seat_name) : -1;
    if (seat < 0)
        return strategy ? NULL : ty_py_raise(&error);
    if (!ty_has_seat(ty_acting(level, self->state), seat))
        return PyErr_Format(PyExc_ValueError, "%s may not act now", level->seats[seat].name);
    ty_bot *bot = ty_bot_new(level, strategy, ty_hash(seed, self->state->step));
    if (!bot)
        return PyErr_NoMemory();
    ty_turn turn = {0};
    ty_bot_decide(bot, self->state, ty_seat_bit(seat), &turn);
    ty_bot_free(bot);
    ty_text text = {0};
    ty_action_format(level, turn.orders[0].action, &text);
    return ty_py_take_string(&text);
}

static PyObject *as_text(ty_py_state *self) {
    ty_text text = {0};
    ty_view_write(ty_view_of(level_of(self)->game), level_of(self), self->state, &text);
    return ty_py_take_string(&text);
}

static PyObject *represent(ty_py_state *self) {
    const char *result = ty_result_name(level_of(self)->game, self->state->result);
    return PyUnicode_FromFormat("<state of %R at step %d: %s>", self->level, self->state->step,
                                result ? result : "playing");
}

static PyObject *get_level(ty_py_state *self, void *Py_UNUSED(closure)) {
    return Py_NewRef(self->level);
}

static PyObject *get_steps(ty_py_state *self, void *Py_UNUSED(closure)) {
    return PyLong_FromLong(self->state->step);
}

static PyObject *get_result(ty_py_state *self, void *Py_UNUSED(closure)) {
    return Py_BuildValue("z", ty_result_name(level_of(self)->game, self->state->result));
}

static PyObject *get_key(ty_py_state *self, void *Py_UNUSED(closure)) {
    return PyLong_FromUnsignedLongLong(ty_state_hash(level_of(self), self->state));
}

static PyObject *get_acting(ty_py_state *self, void *Py_UNUSED(closure)) {
    const ty_level *level = level_of(self);
    const ty_seats acting = ty_acting(level, self->state);
    PyObject *list = PyList_New(0);
    for (int seat = 0; list && seat < level->seat_count; seat++)
        if (ty_has_seat(acting, seat))
            ty_py_append(&list, PyUnicode_FromString(level->seats[seat].name));
    return list;
}

static PyGetSetDef properties[] = {
    {"level", (getter)get_level, NULL, "The level being played."},
    {"steps", (getter)get_steps, NULL, "The steps played so far."},
    {"result", (getter)get_result, NULL, "None, 'won', 'lost', 'draw' or the winning team."},
    {"acting", (getter)get_acting, NULL, "The seats that may act now."},
    {"key", (getter)get_key, NULL, "A 64-bit hash of everything in the state."},
    {0}};

static PyMethodDef methods[] = {
    {"copy", (PyCFunction)duplicate, METH_NOARGS, "An independent copy, with the same future."},
    {"reseed", (PyCFunction)reseed, METH_O, "Replace the random draws that are still to come."},
    {"legal", TY_METHOD(legal), METH_VARARGS | METH_KEYWORDS,
     "A seat's legal actions in one slot, as text; by default those of the first seat to act."},
    {"moves", TY_METHOD(moves), METH_VARARGS | METH_KEYWORDS,
     "The same as numbers, in the same order, which is quicker."},
    {"step", (PyCFunction)step, METH_O,
     "Play a script line, a move, or a dict of each seat's action, first come first served.\n\n"
     "An illegal one raises ValueError and changes nothing."},
    {"observation", (PyCFunction)observation, METH_NOARGS, "What a bot would be sent."},
    {"advice", TY_METHOD(advice), METH_VARARGS | METH_KEYWORDS,
     "What a built-in bot would do in a seat."},
    {"__copy__", (PyCFunction)duplicate, METH_NOARGS, NULL},
    {"__deepcopy__", (PyCFunction)duplicate, METH_O, NULL},
    {"__reduce__", (PyCFunction)reduce, METH_NOARGS, NULL},
    {0}};

PyTypeObject ty_py_state_type = {
    .ob_base = PyVarObject_HEAD_INIT(NULL, 0).tp_name = "tileyard.State",
    .tp_doc = "State(level, seed=0)\n--\n\nA game in progress. str() draws it.",
    .tp_basicsize = sizeof(ty_py_state),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = start,
    .tp_dealloc = (destructor)release,
    .tp_repr = (reprfunc)represent,
    .tp_str = (reprfunc)as_text,
    .tp_getset = properties,
    .tp_methods = methods};
