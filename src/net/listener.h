/* The server's listening socket. It is ours and not the library's, so that the address bound is
 * exactly the one asked for, and connections can be counted from the moment that they arrive. */
#ifndef TY_NET_LISTENER_H
#define TY_NET_LISTENER_H

#include "net/rooms.h"

/* Listens on 127.0.0.1, or with `lan` on every IPv4 address. Port 0 becomes a free one. Returns
 * the descriptor, or -1 with the reason. */
int ty_listen(bool lan, int *port, ty_error *error);
/* The next waiting connection, ready for small and urgent messages, or -1. */
int ty_accept(int listener, char address[TY_ADDRESS_SIZE]);
/* This computer's address on its network. False if it has none. */
bool ty_lan_address(char address[TY_ADDRESS_SIZE]);
/* Raises the limit on open files to `wanted` if it can, and returns the limit. */
int ty_allow_descriptors(int wanted);

#endif
