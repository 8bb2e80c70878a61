/* The room server: the server, joined to sockets, files and the clock, on one thread. */
#ifndef TY_NET_SERVER_H
#define TY_NET_SERVER_H

#include "net/journals.h"

typedef struct ty_server_config {
    int port; /* 0 for any free one */
    bool lan;
    const char *const *origins; /* NULL-ended addresses of proxies in front of it, or NULL */
    const char *journals; /* a folder, or NULL for the port's own in the user's state folder */
    ty_span page;         /* may be empty */
    ty_rooms_limits limits;
    ty_warner *warn;
} ty_server_config;

typedef struct ty_server ty_server;

/* Listens, and restores the journalled rooms. What `config` points to must outlive the server. */
ty_server *ty_server_open(const ty_server_config *config, ty_error *error);
/* Serves until SIGINT or SIGTERM. */
void ty_server_run(ty_server *server);
void ty_server_close(ty_server *server);

int ty_server_port(const ty_server *server);
/* The server's address for other computers, such as http://192.168.1.5:8642; or NULL. */
const char *ty_server_address(const ty_server *server);
ty_rooms_counts ty_server_count(const ty_server *server);

#endif
