/* The statistics of episodes that have just ended. */
#include "batch_object.h"

PyObject *ty_py_batch_episodes(ty_py_batch *self, PyObject *Py_UNUSED(unused)) {
    if (!ty_py_batch_is_free(self))
        return NULL;
    const int count = self->settings.count, rewards = self->layout->rewards;
    int index = ty_batch_next_over(self->batch, 0);
    if (index == count)
        Py_RETURN_NONE;
    npy_intp shape[] = {count, rewards};
    PyObject *returns = PyArray_ZEROS(rewards > 1 ? 2 : 1, shape, NPY_FLOAT64, false);
    PyObject *lengths = PyArray_ZEROS(1, shape, NPY_INT64, false);
    PyObject *seconds = PyArray_ZEROS(1, shape, NPY_FLOAT64, false);
    const int64_t now = ty_monotonic_ns();
    for (; returns && lengths && seconds && index < count;
         index = ty_batch_next_over(self->batch, index + 1)) {
        ty_batch_returns(self->batch, index,
                         (double *)ty_py_data(returns) + (size_t)index * (size_t)rewards);
        ((int64_t *)ty_py_data(lengths))[index] = ty_batch_steps(self->batch, index);
        ((double *)ty_py_data(seconds))[index] = (double)(now - self->start_times[index]) / 1e9;
        self->start_times[index] = now;
    }
    return Py_BuildValue("{sNsNsN}", "r", returns, "l", lengths, "t", seconds);
}
