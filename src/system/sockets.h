/* A server's listening socket. It is ours and not a library's, so that the address bound is exactly
 * the one asked for, and connections can be counted from the moment that they arrive. */
#ifndef TY_SYSTEM_SOCKETS_H
#define TY_SYSTEM_SOCKETS_H

#include <stdbool.h>
#include <stddef.h>

/* Listens on 127.0.0.1, or with `lan` on every IPv4 address. Port 0 becomes a free one. Returns
 * the socket, or -1 with errno set. */
int ty_listen(bool lan, int *port);
/* The next waiting connection, ready for small and urgent messages, or -1. */
int ty_accept(int listener, char *address, size_t size);
void ty_socket_close(int socket);

#endif
