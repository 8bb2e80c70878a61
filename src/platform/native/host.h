/* Runs the app for a native front end, and carries out its requests for files, connections and
 * outside bots. */
#ifndef TY_NATIVE_HOST_H
#define TY_NATIVE_HOST_H

#include "app/app.h"

typedef struct ty_host ty_host;

/* Gets the requests that are the front end's: COPY, SOUND, FULLSCREEN, SQUARE and TITLE. */
typedef void ty_performer(void *context, const ty_request *request);

/* Until the first ty_host_advance the app is only allowed to read. So any thread may make a host
 * and draw its scene, and a front end that then fails to open leaves nothing behind. */
ty_host *ty_host_new(const ty_app_config *config, ty_performer *perform, void *context,
                     ty_error *error);
/* First gives the app its chance to save, if it is running. */
void ty_host_free(ty_host *host);

void ty_host_input(ty_host *host, ty_input input);
/* Reads a dropped file and hands it to the app. */
void ty_host_open(ty_host *host, const char *path);
/* Looks for news, runs the app's clocks, and carries out what it asks. */
void ty_host_advance(ty_host *host);
/* True once the app has quit, or SIGINT or SIGTERM has come. */
bool ty_host_is_done(const ty_host *host);

/* The scene if it is time to paint a new one, else NULL. The size is in points or cells. */
const ty_scene *ty_host_draw(ty_host *host, float width, float height);
/* The id of the region with the keyboard's focus, or 0. */
int ty_host_focus(const ty_host *host);
/* How long the front end may wait for input before it advances and draws again. */
int ty_host_patience_ms(const ty_host *host);

#endif
