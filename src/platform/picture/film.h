/* GIF and MP4 files, made by the ffmpeg on the PATH from frames that are piped to it. */
#ifndef TY_PICTURE_FILM_H
#define TY_PICTURE_FILM_H

#include "tileyard/error.h"

enum { TY_FILM_FRAME_MS = 40 }; /* a GIF counts in hundredths of a second */

typedef struct ty_film {
    const char *path;
    bool gif; /* else MP4 */
    int width, height, frame_count;
    /* A frame's pixels as 0x??RRGGBB, or NULL to give up. `sampling` is true for the few frames
     * that are asked for first, to choose a GIF's colours. */
    const uint32_t *(*frame)(void *context, int index, bool sampling);
    void *context;
} ty_film;

/* Memory stays flat however long the film is. A failure leaves any earlier file as it was. */
bool ty_film_write(const ty_film *film, ty_error *error);

#endif
