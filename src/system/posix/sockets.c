#include "system/sockets.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

/* What the kernel holds for a client can't be skipped any more, so let it hold little. */
enum { MOST_UNSENT_BYTES = 8 << 10 };

static void set_option(int socket, int level, int option, int value) {
    setsockopt(socket, level, option, &value, sizeof value);
}

static int without_blocking(int socket) {
    if (socket >= 0) {
        fcntl(socket, F_SETFL, O_NONBLOCK);
        fcntl(socket, F_SETFD, FD_CLOEXEC);
    }
    return socket;
}

int ty_listen(bool lan, int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(lan ? INADDR_ANY : INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = without_blocking(socket(AF_INET, SOCK_STREAM, 0));
    if (listener < 0)
        return -1;
    set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1);
    if (bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    const int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

int ty_accept(int listener, char *address, size_t size) {
    struct sockaddr_in peer;
    const int socket =
        without_blocking(accept(listener, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}));
    if (socket < 0)
        return -1;
    inet_ntop(AF_INET, &peer.sin_addr, address, (socklen_t)size);
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MOST_UNSENT_BYTES);
    return socket;
}

void ty_socket_close(int socket) { close(socket); }
