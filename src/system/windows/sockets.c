/* Windows promises that a socket's handle fits an int. */
#include "system/sockets.h"

#include <errno.h>
#include <winsock2.h>
#include <ws2tcpip.h>

static void switch_on(SOCKET socket, int level, int option) {
    setsockopt(socket, level, option, (const char *)&(BOOL){TRUE}, sizeof(BOOL));
}

static SOCKET without_blocking(SOCKET socket) {
    if (socket != INVALID_SOCKET) {
        ioctlsocket(socket, FIONBIO, &(u_long){1});
        SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
    }
    return socket;
}

int ty_listen(bool lan, int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((u_short)*port),
                                  .sin_addr.s_addr = htonl(lan ? INADDR_ANY : INADDR_LOOPBACK)};
    int size = sizeof address;
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    const SOCKET listener = without_blocking(socket(AF_INET, SOCK_STREAM, 0));
    switch_on(listener, SOL_SOCKET, SO_EXCLUSIVEADDRUSE); /* or another program could share it */
    if (bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return (int)listener;
    }
    const int cause = WSAGetLastError();
    closesocket(listener);
    errno = cause == WSAEADDRINUSE ? EADDRINUSE : cause == WSAEACCES ? EACCES : EIO;
    return -1;
}

int ty_accept(int listener, char *address, size_t size) {
    struct sockaddr_in peer;
    const SOCKET socket =
        without_blocking(accept((SOCKET)listener, (struct sockaddr *)&peer, &(int){sizeof peer}));
    if (socket == INVALID_SOCKET)
        return -1;
    inet_ntop(AF_INET, &peer.sin_addr, address, size);
    switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
    return (int)socket;
}

void ty_socket_close(int socket) { closesocket((SOCKET)socket); }
