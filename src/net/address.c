// The one file that needs more than POSIX: see account_of_peer.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "net/address.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_ENDING ".socket"

bool account_find(const char *user, uid_t *account, Error *error) {
    const struct passwd *entry = getpwnam(user);
    if (entry) *account = entry->pw_uid;
    return entry || fail(error, "this machine has no account '%.40s'", user);
}

// POSIX has no call for this.
bool account_of_peer(int socket, uid_t *account) {
#ifdef __linux__
    struct ucred peer = {.uid = (uid_t)-1};
    const bool known =
        getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0;
    *account = peer.uid;
    return known;
#else
    return getpeereid(socket, account, &(gid_t){0}) == 0;
#endif
}

bool address_parse(const char *text, bool any_account, Address *address, Error *error) {
    const char *slash = any_account ? strchr(text, '/') : NULL, *room = slash ? slash + 1 : text;
    char user[256];
    *address = (Address){.account = geteuid()};
    snprintf(user, sizeof user, "%.*s", (int)(room - text) - 1, text);
    if (slash && !account_find(user, &address->account, error)) return false;
    bool good = isalnum((unsigned char)*room) && strlen(room) < ROOM_NAME_SIZE;
    for (int i = 0; good && room[i]; i++) {
        good = isalnum((unsigned char)room[i]) || strchr("-_.", room[i]);
        address->room[i] = (char)tolower((unsigned char)room[i]);
    }
    return good || fail(error, "'%.40s' cannot name a room: use up to %d letters, digits and - _ .",
                        room, ROOM_NAME_SIZE - 1);
}

static Path folder_of(uid_t account) {
    const char *base = getenv("SCREE_SOCKET_DIR");
    Path folder = {""};
    path_format(&folder, "%s/scree-%lu", base && *base == '/' ? base : "/tmp",
                (unsigned long)account);
    return folder;
}

static bool socket_address(const Address *address, struct sockaddr_un *place, Error *error) {
    const Path folder = folder_of(address->account);
    *place = (struct sockaddr_un){.sun_family = AF_UNIX};
    const int length = snprintf(place->sun_path, sizeof place->sun_path, "%s/%s" SOCKET_ENDING,
                                folder.text, address->room);
    return (size_t)length < sizeof place->sun_path ||
           fail_at(error, folder.text, 0, "too long for a socket: shorten SCREE_SOCKET_DIR");
}

bool socket_prepare(int socket) {
    return fcntl(socket, F_SETFL, O_NONBLOCK) == 0 && fcntl(socket, F_SETFD, FD_CLOEXEC) == 0;
}

int address_connect(const Address *address, bool *absent, Error *error) {
    struct sockaddr_un place;
    *absent = false;
    if (!socket_address(address, &place, error)) return -1;
    uid_t account;
    const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (fd < 0 || !socket_prepare(fd) ||
        connect(fd, (struct sockaddr *)&place, sizeof place) != 0) {
        *absent = errno == ENOENT || errno == ECONNREFUSED;
        if (errno == EACCES)
            fail(error, "room %s does not admit your account; its owner can add --allow",
                 address->room);
        else
            fail_at(error, place.sun_path, 0, "%s", strerror(errno));
    } else if (!account_of_peer(fd, &account) || account != address->account) {
        fail_at(error, place.sun_path, 0, "another account is listening here");
    } else {
        return fd;
    }
    if (fd >= 0) close(fd);
    return -1;
}

void address_list(void (*visit)(void *context, const Address *address), void *context) {
    struct dirent **entries;
    const int count = scandir(folder_of(geteuid()).text, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *ending = (char *)path_ending(entries[i]->d_name);
        const bool is_socket = strcmp(ending, SOCKET_ENDING) == 0;
        Address address;
        *ending = '\0';
        if (is_socket && address_parse(entries[i]->d_name, false, &address, &(Error){0}))
            visit(context, &address);
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

// Others may pass through it to a socket, but neither list it nor write in it.
static bool make_folder(const char *folder, Error *error) {
    enum { MODE = 0711 };
    struct stat status;
    if ((mkdir(folder, MODE) != 0 && errno != EEXIST) || lstat(folder, &status) != 0)
        return fail_at(error, folder, 0, "%s", strerror(errno));
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid())
        return fail_at(error, folder, 0,
                       "this is not a folder of yours; set SCREE_SOCKET_DIR to another place");
    return chmod(folder, MODE) == 0 || fail_at(error, folder, 0, "%s", strerror(errno));
}

static bool listen_at(Listening *listening, const struct sockaddr_un *place) {
    listening->socket = socket(AF_UNIX, SOCK_STREAM, 0);
    unlink(place->sun_path);
    return listening->socket >= 0 && socket_prepare(listening->socket) &&
           bind(listening->socket, (const struct sockaddr *)place, sizeof *place) == 0 &&
           chmod(place->sun_path, 0600) == 0 && listen(listening->socket, SOMAXCONN) == 0;
}

bool listening_begin(Listening *listening, const Address *address, bool *taken, Error *error) {
    const Path folder = folder_of(address->account);
    struct sockaddr_un place;
    Path lock;
    *listening = (Listening){.address = *address, .lock = -1, .socket = -1};
    *taken = false;
    if (!socket_address(address, &place, error) || !make_folder(folder.text, error)) return false;
    path_format(&listening->path, "%s", place.sun_path);
    path_format(&lock, "%s/%s.lock", folder.text, address->room);
    // Unlike a lock by fcntl, this one passes to a forked process.
    listening->lock = open(lock.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (listening->lock < 0 || flock(listening->lock, LOCK_EX | LOCK_NB) != 0) {
        *taken = errno == EWOULDBLOCK;
        if (*taken)
            fail(error, "room %s is running already", address->room);
        else
            fail_at(error, lock.text, 0, "%s", strerror(errno));
    } else if (!listen_at(listening, &place)) {
        fail_at(error, place.sun_path, 0, "%s", strerror(errno));
    } else {
        return true;
    }
    listening_close(listening);
    return false;
}

void listening_open_to_others(const Listening *listening) {
    chmod(listening->path.text, 0666);
}

void listening_stop(Listening *listening) {
    if (listening->socket < 0) return;
    unlink(listening->path.text);
    close(listening->socket);
    listening->socket = -1;
}

void listening_close(Listening *listening) {
    if (listening->socket >= 0) close(listening->socket);
    if (listening->lock >= 0) close(listening->lock);
    listening->socket = listening->lock = -1;
}
