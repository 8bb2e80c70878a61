/* The extension module: its table of functions, and small helpers. */
#define TY_IMPORTS_NUMPY
#include "native.h"
#include "tileyard/policy.h"

static PyObject *exception_for(const ty_error *error) {
    ty_error no_memory;
    ty_out_of_memory(&no_memory);
    if (error->kind == TY_BAD_INPUT)
        return PyExc_ValueError;
    return strcmp(error->message, no_memory.message) == 0 ? PyExc_MemoryError : PyExc_RuntimeError;
}

PyObject *ty_py_raise(const ty_error *error) {
    ty_text text = {0};
    ty_error_write(error, &text);
    PyObject *message = ty_py_take_string(&text);
    if (message)
        PyErr_SetObject(exception_for(error), message);
    Py_XDECREF(message);
    return NULL;
}

PyObject *ty_py_take_string(ty_text *text) {
    PyObject *string = text->failed ? PyErr_NoMemory()
                                    : PyUnicode_DecodeUTF8(ty_text_string(text),
                                                           (Py_ssize_t)text->length, "replace");
    ty_text_free(text);
    return string;
}

PyObject *ty_py_take_bytes(ty_text *text) {
    PyObject *bytes =
        text->failed ? PyErr_NoMemory()
                     : PyBytes_FromStringAndSize(ty_text_string(text), (Py_ssize_t)text->length);
    ty_text_free(text);
    return bytes;
}

PyObject *ty_py_function(const char *module, const char *name) {
    PyObject *imported = PyImport_ImportModule(module);
    PyObject *function = imported ? PyObject_GetAttrString(imported, name) : NULL;
    Py_XDECREF(imported);
    return function;
}

void ty_py_append(PyObject **list, PyObject *item) {
    if (*list && (!item || PyList_Append(*list, item) != 0))
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

int ty_py_to_game(PyObject *name, void *game) {
    const char *text;
    if (!PyArg_Parse(name, "s", &text))
        return false;
    ty_error error = {0};
    *(const ty_game **)game = ty_find_game(text, &error);
    return *(const ty_game **)game != NULL || ty_py_raise(&error);
}

int ty_py_to_seed(PyObject *number, void *seed) {
    PyObject *whole = PyNumber_Index(number);
    if (!whole)
        return false;
    *(uint64_t *)seed = PyLong_AsUnsignedLongLongMask(whole);
    Py_DECREF(whole);
    return true;
}

const ty_level **ty_py_to_levels(PyObject *tuple) {
    const Py_ssize_t count = PyTuple_GET_SIZE(tuple);
    if (count < 1 || count > TY_MAX_BATCH)
        return (void *)PyErr_Format(PyExc_ValueError, "a pool holds 1 to %d levels", TY_MAX_BATCH);
    for (Py_ssize_t i = 0; i < count; i++)
        if (!Py_IS_TYPE(PyTuple_GET_ITEM(tuple, i), &ty_py_level_type))
            return (void *)PyErr_Format(PyExc_TypeError, "%R is not a Level",
                                        PyTuple_GET_ITEM(tuple, i));
    const ty_level **levels = PyMem_Calloc((size_t)count, sizeof(ty_level *));
    for (Py_ssize_t i = 0; levels && i < count; i++)
        levels[i] = ((ty_py_level *)PyTuple_GET_ITEM(tuple, i))->level;
    return levels ? levels : (void *)PyErr_NoMemory();
}

static PyObject *describe_game(const ty_game *game) {
    PyObject *bots = PyList_New(0), *levels = PyList_New(0), *options = PyList_New(0);
    for (int i = 0; bots && ty_strategy_at(game, i); i++)
        ty_py_append(&bots, PyUnicode_FromString(ty_strategy_at(game, i)->name));
    ty_shipped_level level;
    for (int i = 0; levels && ty_shipped_at(game, i, &level); i++)
        ty_py_append(&levels,
                     Py_BuildValue("sy#", level.name, level.text, (Py_ssize_t)level.length));
    for (const ty_option *option = game->options; options && option && option->key; option++)
        ty_py_append(&options,
                     Py_BuildValue("siiisN", option->key, option->initial, option->low,
                                   option->high, option->help, PyBool_FromLong(option->is_switch)));
    return Py_BuildValue("ssNNNNN", game->name, game->title,
                         ty_is_solo(game) ? PyTuple_New(0)
                                          : Py_BuildValue("ss", game->teams[0], game->teams[1]),
                         PyBool_FromLong(game->simultaneous), bots, levels, options);
}

static PyObject *games(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    PyObject *list = PyList_New(0);
    for (int i = 0; list && ty_game_at(i); i++)
        ty_py_append(&list, describe_game(ty_game_at(i)));
    return list;
}

static PyMethodDef functions[] = {{"games", games, METH_NOARGS, NULL},
                                  {"parse_level", ty_py_parse_level, METH_VARARGS, NULL},
                                  {"generate_level", ty_py_generate_level, METH_VARARGS, NULL},
                                  {"recall_level", ty_py_recall_level, METH_VARARGS, NULL},
                                  {"recall_state", ty_py_recall_state, METH_VARARGS, NULL},
                                  {"restore_state", ty_py_restore_state, METH_VARARGS, NULL},
                                  {"run_network", ty_py_run_network, METH_VARARGS, NULL},
                                  {"shapes", ty_py_shapes, METH_VARARGS, NULL},
                                  {"sprite", ty_py_sprite, METH_VARARGS, NULL},
                                  {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "tileyard._native",
                                 .m_doc = "The Tileyard engine.", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    import_array();
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddType(module, &ty_py_level_type) != 0 ||
                   PyModule_AddType(module, &ty_py_state_type) != 0 ||
                   PyModule_AddType(module, &ty_py_batch_type) != 0 ||
                   PyModule_AddType(module, &ty_py_league_type) != 0 ||
                   PyModule_AddIntConstant(module, "FEATURE_ONE", TY_FEATURE_ONE) != 0 ||
                   PyModule_AddIntConstant(module, "MATCH_SHARPNESS", TY_MATCH_SHARPNESS) != 0 ||
                   PyModule_AddStringConstant(module, "VERSION", ty_version()) != 0))
        Py_CLEAR(module);
    return module;
}
