/* The app's open connections and running outside bots. */
#ifndef TY_NATIVE_LINKS_H
#define TY_NATIVE_LINKS_H

#include "app/app.h"

/* Start it with a listener, which gets the answers, messages and endings as the app's inputs. */
typedef struct ty_links {
    struct ty_link *first;
    void (*listener)(void *context, const ty_input *input);
    void *context;
    bool bot_spoke; /* in the last poll. It may be looking ahead, so poll again without a pause */
} ty_links;

/* Whether this build can carry out CONNECT, or START_BOT. */
bool ty_links_can(ty_request_kind kind);
/* Carries out CONNECT, START_BOT, SEND or HANG_UP. */
void ty_links_perform(ty_links *links, const ty_request *request);
/* Passes on whatever has arrived. It waits a millisecond at most for each bot. */
void ty_links_poll(ty_links *links);
void ty_links_close(ty_links *links);

#endif
