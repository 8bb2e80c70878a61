/* What the files of the extension module share. tileyard/_native.pyi describes it for Python. */
#ifndef TY_PYTHON_NATIVE_H
#define TY_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL ty_numpy_api
#ifndef TY_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include "tileyard/tileyard.h"

/* A method that takes keywords, as PyMethodDef wants it. */
#define TY_METHOD(function) ((PyCFunction)(void (*)(void))(function))

typedef struct ty_py_level {
    PyObject head;
    ty_level *level;
    PyObject *recalled_from; /* the arguments of recall_level, or NULL */
} ty_py_level;

typedef struct ty_py_state {
    PyObject head;
    ty_py_level *level;
    ty_state *state;
} ty_py_state;

extern PyTypeObject ty_py_level_type, ty_py_state_type, ty_py_batch_type, ty_py_league_type;

/* Raises ValueError for bad input, else MemoryError or RuntimeError, and returns NULL. */
PyObject *ty_py_raise(const ty_error *error);
/* Makes a str or a bytes of the text, and frees it. */
PyObject *ty_py_take_string(ty_text *text);
PyObject *ty_py_take_bytes(ty_text *text);
/* A function of a module, as a new reference. */
PyObject *ty_py_function(const char *module, const char *name);
/* Appends a new reference, which may be NULL, and gives it up. On failure it clears `*list`. */
void ty_py_append(PyObject **list, PyObject *item);
/* Converters for "O&": a game's name to a `const ty_game *`, and an integer to a 64-bit seed. */
int ty_py_to_game(PyObject *name, void *game);
int ty_py_to_seed(PyObject *number, void *seed);
/* The levels of a tuple, in an array for PyMem_Free; NULL after an exception. */
const ty_level **ty_py_to_levels(PyObject *tuple);

PyObject *ty_py_run_network(PyObject *module, PyObject *arguments);

PyObject *ty_py_parse_level(PyObject *module, PyObject *arguments);
PyObject *ty_py_generate_level(PyObject *module, PyObject *arguments);
PyObject *ty_py_recall_level(PyObject *module, PyObject *arguments);

PyObject *ty_py_state_copy(ty_py_level *level, const ty_state *state);
PyObject *ty_py_recall_state(PyObject *module, PyObject *arguments);
PyObject *ty_py_restore_state(PyObject *module, PyObject *arguments);
/* Reads what State.step takes. It doesn't check that the turn is legal. */
bool ty_py_to_turn(const ty_py_state *self, PyObject *action, ty_turn *turn);
/* The seat with that name, or with None the first that may act; -1 after an exception. */
int ty_py_seat(const ty_py_state *self, PyObject *name);

PyObject *ty_py_shapes(PyObject *module, PyObject *arguments);
PyObject *ty_py_sprite(PyObject *module, PyObject *arguments);

/* Checks that `actions` holds whole numbers in range, for `games` games (0 for a single one with
 * no axis of its own), and narrows them into `picks`. */
bool ty_py_to_picks(PyObject *actions, const ty_layout *layout, int games, int32_t *picks);

#endif
