#include "net/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

/* What the kernel holds for a client can't be skipped any more, so let it hold little. */
enum { MOST_UNSENT_BYTES = 8 << 10 };

static void set_option(int socket, int level, int option, int value) {
    setsockopt(socket, level, option, &value, sizeof value);
}

int ty_listen(bool lan, int *port, ty_error *error) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(lan ? INADDR_ANY : INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0) {
        set_option(listener, SOL_SOCKET, SO_REUSEADDR, 1);
        if (bind(listener, (struct sockaddr *)&address, size) == 0 &&
            listen(listener, SOMAXCONN) == 0 &&
            getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
            *port = ntohs(address.sin_port);
            return listener;
        }
    }
    ty_fail(error, "can't listen on port %d: %s; choose another with --port", *port,
            errno == EADDRINUSE ? "it is in use" : strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

int ty_accept(int listener, char address[TY_ADDRESS_SIZE]) {
    struct sockaddr_in peer;
    socklen_t size = sizeof peer;
    const int socket =
        accept4(listener, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0)
        return -1;
    inet_ntop(AF_INET, &peer.sin_addr, address, TY_ADDRESS_SIZE);
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MOST_UNSENT_BYTES);
    return socket;
}

bool ty_lan_address(char address[TY_ADDRESS_SIZE]) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    bool found = false;
    for (const struct ifaddrs *each = interfaces; each && !found; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            !(each->ifa_flags & IFF_RUNNING) || (each->ifa_flags & IFF_LOOPBACK))
            continue;
        const struct sockaddr_in *number = (const struct sockaddr_in *)each->ifa_addr;
        found = inet_ntop(AF_INET, &number->sin_addr, address, TY_ADDRESS_SIZE) != NULL;
    }
    freeifaddrs(interfaces);
    return found;
}

int ty_allow_descriptors(int wanted) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= (rlim_t)wanted)
        return wanted;
    const rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max < (rlim_t)wanted ? limit.rlim_max : (rlim_t)wanted;
    return (int)(setrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : before);
}
