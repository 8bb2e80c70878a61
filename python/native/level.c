/* tileyard.Level */
#include "native.h"

enum { MAX_OVERRIDES = 64 };

static PyObject *wrap(ty_level *level, PyObject *recalled_from, const ty_error *error) {
    if (!level)
        return ty_py_raise(error);
    ty_py_level *self = PyObject_New(ty_py_level, &ty_py_level_type);
    if (!self) {
        ty_level_free(level);
        return NULL;
    }
    self->level = level;
    self->recalled_from = Py_XNewRef(recalled_from);
    return (PyObject *)self;
}

static void release(ty_py_level *self) {
    ty_level_free(self->level);
    Py_XDECREF(self->recalled_from);
    PyObject_Free(self);
}

PyObject *ty_py_parse_level(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const ty_game *game;
    const char *bytes, *file = NULL, *overrides[MAX_OVERRIDES + 1] = {0};
    Py_ssize_t length;
    PyObject *settings;
    if (!PyArg_ParseTuple(arguments, "O&y#O!|z", ty_py_to_game, &game, &bytes, &length,
                          &PyTuple_Type, &settings, &file))
        return NULL;
    if (PyTuple_GET_SIZE(settings) > MAX_OVERRIDES)
        return PyErr_Format(PyExc_ValueError, "no game has more than %d options", MAX_OVERRIDES);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(settings); i++)
        if (!PyArg_Parse(PyTuple_GET_ITEM(settings, i), "s", &overrides[i]))
            return NULL;
    ty_error error = {0};
    ty_level *level = ty_level_parse(game, bytes, (size_t)length, overrides, &error);
    if (!level && file)
        ty_error_in_file(&error, file);
    return wrap(level, NULL, &error);
}

PyObject *ty_py_generate_level(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const ty_game *game;
    ty_recipe recipe;
    if (!PyArg_ParseTuple(arguments, "O&O&iii", ty_py_to_game, &game, ty_py_to_seed, &recipe.seed,
                          &recipe.width, &recipe.height, &recipe.difficulty))
        return NULL;
    ty_error error = {0};
    PyThreadState *thread = PyEval_SaveThread();
    ty_level *level = ty_generate(game, recipe, &error);
    PyEval_RestoreThread(thread);
    return wrap(level, NULL, &error);
}

PyObject *ty_py_recall_level(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const ty_game *game;
    const char *options_text, *observation_text;
    if (!PyArg_ParseTuple(arguments, "O&ss", ty_py_to_game, &game, &options_text,
                          &observation_text))
        return NULL;
    ty_error error = {0};
    ty_json *options = ty_json_parse(options_text, strlen(options_text), &error);
    ty_json *observation = ty_json_parse(observation_text, strlen(observation_text), &error);
    ty_level *level =
        options && observation ? ty_level_recall(game, options, observation, &error) : NULL;
    ty_json_free(options);
    ty_json_free(observation);
    return wrap(level, arguments, &error);
}

static PyObject *get_game(ty_py_level *self, void *Py_UNUSED(closure)) {
    return PyUnicode_FromString(self->level->game->name);
}

static PyObject *get_name(ty_py_level *self, void *Py_UNUSED(closure)) {
    return PyUnicode_FromString(self->level->name);
}

static PyObject *get_size(ty_py_level *self, void *Py_UNUSED(closure)) {
    return Py_BuildValue("ii", self->level->map.width, self->level->map.height);
}

static PyObject *get_text(ty_py_level *self, void *Py_UNUSED(closure)) {
    if (self->recalled_from)
        return PyErr_Format(PyExc_ValueError, "a level from an observation has no level file");
    ty_text text = {0};
    ty_level_write(self->level, false, &text);
    return ty_py_take_string(&text);
}

static PyObject *dict_of(PyObject *pairs) {
    PyObject *dict = pairs ? PyObject_CallOneArg((PyObject *)&PyDict_Type, pairs) : NULL;
    Py_XDECREF(pairs);
    return dict;
}

static PyObject *get_seats(ty_py_level *self, void *Py_UNUSED(closure)) {
    const ty_level *level = self->level;
    PyObject *pairs = PyList_New(0);
    for (int seat = 0; pairs && seat < level->seat_count; seat++)
        ty_py_append(&pairs, Py_BuildValue("ss", level->seats[seat].name,
                                           ty_level_team_name(level, level->seats[seat].team)));
    return dict_of(pairs);
}

static PyObject *get_options(ty_py_level *self, void *Py_UNUSED(closure)) {
    const ty_game *game = self->level->game;
    PyObject *pairs = PyList_New(0);
    for (int i = 0; pairs && i < ty_option_count(game); i++) {
        const int value = self->level->options[i];
        ty_py_append(&pairs, Py_BuildValue("sN", game->options[i].key,
                                           game->options[i].is_switch ? PyBool_FromLong(value)
                                                                      : PyLong_FromLong(value)));
    }
    return dict_of(pairs);
}

static PyObject *reduce(ty_py_level *self, PyObject *Py_UNUSED(arguments)) {
    if (self->recalled_from)
        return Py_BuildValue("NO", ty_py_function("tileyard._native", "recall_level"),
                             self->recalled_from);
    ty_text text = {0};
    ty_level_write(self->level, false, &text);
    return Py_BuildValue("N(sN())", ty_py_function("tileyard._native", "parse_level"),
                         self->level->game->name, ty_py_take_bytes(&text));
}

/* A level never changes, so it is its own copy. */
static PyObject *same(PyObject *self, PyObject *Py_UNUSED(memo)) { return Py_NewRef(self); }

static PyObject *represent(ty_py_level *self) {
    return PyUnicode_FromFormat("<%s level \"%s\">", self->level->game->name, self->level->name);
}

static PyGetSetDef properties[] = {
    {"game", (getter)get_game, NULL, "The game's name."},
    {"name", (getter)get_name, NULL, "The level's name."},
    {"size", (getter)get_size, NULL, "The map's width and height; 0, 0 in a game without one."},
    {"text", (getter)get_text, NULL, "The level as a level file."},
    {"seats", (getter)get_seats, NULL, "Each seat's team, in the order of the seats' numbers."},
    {"options", (getter)get_options, NULL, "The value of every option."},
    {0}};

static PyMethodDef methods[] = {{"__reduce__", (PyCFunction)reduce, METH_NOARGS, NULL},
                                {"__deepcopy__", same, METH_O, NULL},
                                {0}};

PyTypeObject ty_py_level_type = {
    .ob_base = PyVarObject_HEAD_INIT(NULL, 0).tp_name = "tileyard.Level",
    .tp_doc = "A level with its options. Get one from load_level or generate_level.",
    .tp_basicsize = sizeof(ty_py_level),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .tp_dealloc = (destructor)release,
    .tp_repr = (reprfunc)represent,
    .tp_getset = properties,
    .tp_methods = methods};
