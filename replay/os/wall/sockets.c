/* A game may reach the sockets that its own processes hold, and no others. */
#define _GNU_SOURCE
#include "replay/os/wall/inside.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

enum { DNS_PORT = 53, FIRST_X11_PORT = 6000, NAME_SIZE = sizeof(struct sockaddr_un) };

typedef struct address {
    union {
        struct sockaddr_storage any;
        struct sockaddr_un local;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    };
    size_t length;
} address;

static bool read_address(const rtk_call *call, uint64_t at, uint32_t length, address *to) {
    *to = (address){.length = length};
    return length < sizeof to->any && rtk_read_memory(call->thread, at, &to->any, length);
}

/* Any call that can give a socket an address comes here first. */
static void note_own(const rtk_call *call) {
    struct stat status;
    if (stat(rtk_call_link(call, (int)rtk_argument(call, 1)).text, &status) == 0)
        rtk_map_put(&call->wall->sockets, status.st_ino, 0);
}

static bool is_own(const rtk_wall *wall, const char *inode) {
    return rtk_map_get(&wall->sockets, strtoull(inode, NULL, 10)) != RTK_NOT_FOUND;
}

static bool holds_name(const rtk_wall *wall, const char *name) {
    FILE *table = fopen("/proc/net/unix", "re");
    bool found = false;
    for (char line[512], inode[32], bound[256]; table && !found && fgets(line, sizeof line, table);)
        found = sscanf(line, "%*s %*s %*s %*s %*s %*s %31s %255[^\n]", inode, bound) == 2 &&
                strcmp(bound, name) == 0 && is_own(wall, inode);
    if (table)
        fclose(table);
    return found;
}

/* Whether some socket waits on the port, and all that do are the game's. */
static bool holds_port(const rtk_wall *wall, unsigned port) {
    static const char *const tables[][2] = {{"/proc/net/tcp", "0A"},
                                            {"/proc/net/tcp6", "0A"},
                                            {"/proc/net/udp", ""},
                                            {"/proc/net/udp6", ""}}; /* With the state. */
    size_t own = 0, all = 0;
    for (size_t i = 0; i < RTK_COUNT(tables); i++) {
        FILE *table = fopen(tables[i][0], "re");
        for (char line[512], bound[8], state[8], inode[32];
             table && fgets(line, sizeof line, table);) {
            if (sscanf(line, "%*s %*[0-9A-F]:%7s %*s %7s %*s %*s %*s %*s %*s %31s", bound, state,
                       inode) == 3 &&
                strtoul(bound, NULL, 16) == port && rtk_starts_with(state, tables[i][1])) {
                all++;
                own += is_own(wall, inode);
            }
        }
        if (table)
            fclose(table);
    }
    return own && own == all;
}

static bool serves_window(const char *name) {
    static const char *const patterns[] = {"*/.X11-unix/X*", "*/wayland-[0-9]*", "*/pulse/native",
                                           "*/pipewire-[0-9]*"};
    static const char *const variables[] = {"WAYLAND_DISPLAY", "PULSE_SERVER", "PIPEWIRE_REMOTE"};
    bool found = false;
    for (size_t i = 0; i < RTK_COUNT(patterns); i++)
        found |= fnmatch(patterns[i], name, 0) == 0;
    for (size_t i = 0; i < RTK_COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        found |= value && *value && (rtk_ends_with(name, value) || rtk_ends_with(value, name));
    }
    return found;
}

/* As under `ssh -X`. */
static bool is_display_port(unsigned port) {
    const char *display = getenv("DISPLAY"), *colon = display ? strrchr(display, ':') : NULL;
    return colon && colon > display && FIRST_X11_PORT + strtoul(colon + 1, NULL, 10) == port;
}

/* `position` is that of the call's address, which its length follows; or 0 if it is in a message.
 */
static rtk_answer go_to_socket(rtk_call *call, int position, const rtk_spot *spot) {
    struct sockaddr_un real = {.sun_family = AF_UNIX};
    if (!spot->diverted)
        return RTK_GO_ON;
    if (!position || strlen(spot->real) >= sizeof real.sun_path)
        return position ? -ENAMETOOLONG : -EOPNOTSUPP;
    memcpy(real.sun_path, spot->real, strlen(spot->real));
    rtk_call_divert(call, position, &real, sizeof real);
    call->detour->arguments[position] = sizeof real;
    return RTK_GO_ON;
}

/* As /proc/net/unix writes it: an abstract name has "@" for each zero. */
static void name_local(const address *to, char name[NAME_SIZE]) {
    size_t length = RTK_MIN(to->length, sizeof to->local) - offsetof(struct sockaddr_un, sun_path);
    memcpy(name, to->local.sun_path, length);
    name[length] = '\0';
    for (size_t i = 0; !*to->local.sun_path && i < length; i++)
        name[i] = name[i] ? name[i] : '@';
}

static rtk_answer reach_local(rtk_call *call, int position, const address *to) {
    const rtk_wall *wall = call->wall;
    char name[NAME_SIZE];
    name_local(to, name);
    rtk_spot spot;
    spot.diverted = false;
    bool is_path = *to->local.sun_path;
    int failure = is_path ? rtk_look_up(call, AT_FDCWD, name, true, &spot) : 0;
    if (failure || (is_path && !spot.exists))
        return failure ? failure : -ENOENT;
    if (wall->plan.openings.network || (is_path && rtk_is_within(spot.real, wall->folder)) ||
        (wall->plan.window && serves_window(name)) || holds_name(wall, name))
        return go_to_socket(call, position, &spot);
    rtk_report_stop(call, RTK_STOP_SERVER, name);
    return -ECONNREFUSED;
}

static rtk_answer reach_host(const rtk_call *call, const address *to) {
    const rtk_wall *wall = call->wall;
    const struct in6_addr *v6 = &to->v6.sin6_addr;
    bool is_v6 = to->any.ss_family == AF_INET6, is_v4 = !is_v6 || IN6_IS_ADDR_V4MAPPED(v6);
    uint32_t v4 = is_v6 ? v6->s6_addr32[3] : to->v4.sin_addr.s_addr;
    bool is_here = is_v4 ? v4 == INADDR_ANY || ntohl(v4) >> 24 == IN_LOOPBACKNET
                         : IN6_IS_ADDR_LOOPBACK(v6) || IN6_IS_ADDR_UNSPECIFIED(v6);
    unsigned port = ntohs(to->v4.sin_port);
    if (wall->plan.openings.network || (wall->plan.window && is_display_port(port)) ||
        (is_here && wall->has_port && holds_port(wall, port)))
        return RTK_GO_ON;
    char host[INET6_ADDRSTRLEN], name[sizeof host + 16];
    inet_ntop(is_v4 ? AF_INET : AF_INET6, is_v4 ? (const void *)&v4 : v6, host, sizeof host);
    snprintf(name, sizeof name, is_v4 ? "%s:%u" : "[%s]:%u", host, port);
    if (port) /* The C library connects to port 0 only to sort addresses. */
        rtk_report_stop(call, RTK_STOP_SERVER, port == DNS_PORT ? "DNS" : name);
    return is_here ? -ECONNREFUSED : -ENETUNREACH;
}

static rtk_answer reach(rtk_call *call, int position, uint64_t at, uint32_t length) {
    address to;
    if (!at || length <= sizeof(sa_family_t))
        return RTK_GO_ON;
    if (!read_address(call, at, length, &to))
        return -EINVAL;
    note_own(call);
    if (to.any.ss_family == AF_UNIX)
        return reach_local(call, position, &to);
    /* No family undoes a connection, but sends a datagram as AF_INET does. */
    if (to.any.ss_family == AF_NETLINK || (to.any.ss_family == AF_UNSPEC && position == 2))
        return RTK_GO_ON;
    return reach_host(call, &to);
}

rtk_answer rtk_answer_connect(rtk_call *call) {
    return reach(call, 2, rtk_argument(call, 2), (uint32_t)rtk_argument(call, 3));
}

rtk_answer rtk_answer_sendto(rtk_call *call) {
    return reach(call, 5, rtk_argument(call, 5), (uint32_t)rtk_argument(call, 6));
}

static rtk_answer send_messages(rtk_call *call, uint32_t count) {
    rtk_answer answer = RTK_GO_ON;
    for (uint32_t i = 0; answer == RTK_GO_ON && i < RTK_MIN(count, IOV_MAX); i++) {
        struct msghdr message;
        answer = rtk_read_memory(call->thread, rtk_argument(call, 2) + i * sizeof(struct mmsghdr),
                                 &message, sizeof message)
                     ? reach(call, 0, (uintptr_t)message.msg_name, message.msg_namelen)
                     : -EFAULT;
    }
    return answer;
}

rtk_answer rtk_answer_sendmsg(rtk_call *call) {
    return send_messages(call, 1);
}

rtk_answer rtk_answer_sendmmsg(rtk_call *call) {
    return send_messages(call, (uint32_t)rtk_argument(call, 3));
}

rtk_answer rtk_answer_listen(rtk_call *call) {
    note_own(call);
    call->wall->has_port = true;
    return RTK_GO_ON;
}

rtk_answer rtk_answer_bind(rtk_call *call) {
    address own;
    if (!read_address(call, rtk_argument(call, 2), (uint32_t)rtk_argument(call, 3), &own))
        return -EINVAL;
    note_own(call);
    call->wall->has_port |= own.any.ss_family == AF_INET || own.any.ss_family == AF_INET6;
    if (own.any.ss_family != AF_UNIX || !*own.local.sun_path)
        return RTK_GO_ON;
    char name[NAME_SIZE];
    name_local(&own, name);
    rtk_spot spot;
    int failure = rtk_look_up(call, AT_FDCWD, name, false, &spot);
    if (!failure && spot.ground == RTK_IN_VIEW)
        failure = spot.exists ? -EADDRINUSE : rtk_reserve_slot(call, &spot);
    return failure ? failure : go_to_socket(call, 2, &spot);
}

/* Other kinds have addresses, or ways to connect, that the wall does not know. */
rtk_answer rtk_answer_socket(rtk_call *call) {
    int family = (int)rtk_argument(call, 1), protocol = (int)rtk_argument(call, 3);
    int type = (int)rtk_argument(call, 2) & ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
    bool is_plain = (family == AF_INET || family == AF_INET6) &&
                    (type == SOCK_STREAM || type == SOCK_DGRAM) &&
                    (!protocol || protocol == IPPROTO_TCP || protocol == IPPROTO_UDP);
    return is_plain || family == AF_UNIX || family == AF_NETLINK ||
                   call->wall->plan.openings.network
               ? RTK_GO_ON
               : -EAFNOSUPPORT;
}
