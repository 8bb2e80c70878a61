/* The window's scene of a state, for tileyard.render to paint. */
#include "native.h"

enum { SMALLEST_PICTURE = 16, LARGEST_PICTURE = 8192 };

/* The order is that of tileyard.render.Shape. */
static PyObject *describe_shape(const ty_scene *scene, const ty_shape *shape) {
    const ty_box box = shape->box;
    const char *text = shape->kind == TY_SHAPE_TEXT ? ty_scene_string(scene, shape->text) : "";
    return Py_BuildValue("i(ffff)kffifNNifs", shape->kind, box.x, box.y, box.width, box.height,
                         (unsigned long)shape->colour, shape->radius, shape->stroke, shape->sprite,
                         shape->angle, PyBool_FromLong(shape->flip), PyBool_FromLong(shape->bold),
                         shape->align, shape->size, text);
}

PyObject *ty_py_shapes(PyObject *Py_UNUSED(module), PyObject *arguments) {
    ty_py_state *self;
    int width, height;
    if (!PyArg_ParseTuple(arguments, "O!ii", &ty_py_state_type, &self, &width, &height))
        return NULL;
    if (ty_min(width, height) < SMALLEST_PICTURE || ty_max(width, height) > LARGEST_PICTURE)
        return PyErr_Format(PyExc_ValueError, "a picture's sides are from %d to %d pixels",
                            SMALLEST_PICTURE, LARGEST_PICTURE);
    const ty_frame frame = {
        .level = self->level->level, .state = self->state, .reduced_motion = true};
    const ty_box whole = {0, 0, (float)width, (float)height};
    ty_scene scene = {0};
    ty_scene_begin(&scene, whole.width, whole.height);
    ty_draw_rect(&scene, whole, 0, ty_theme_for(false)->backdrop);
    ty_view_of(frame.level->game)->draw(&frame, &scene, whole);
    PyObject *list = scene.failed ? PyErr_NoMemory() : PyList_New(0);
    for (int i = 0; list && i < scene.shape_count; i++)
        ty_py_append(&list, describe_shape(&scene, &scene.shapes[i]));
    ty_scene_free(&scene);
    return list;
}

PyObject *ty_py_sprite(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int sprite;
    if (!PyArg_ParseTuple(arguments, "i", &sprite))
        return NULL;
    if (sprite < 0 || sprite >= ty_sprite_count())
        return PyErr_Format(PyExc_ValueError, "there is no sprite %d", sprite);
    const ty_span svg = ty_sprite_svg(sprite);
    return PyBytes_FromStringAndSize(svg.data, (Py_ssize_t)svg.length);
}
