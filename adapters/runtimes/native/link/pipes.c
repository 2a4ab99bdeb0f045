/* The two pipes to retick. */
#include "adapters/runtimes/native/link/link.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <xxhash.h>

enum { NOT_STARTED = 127, LONGEST_ORDER = 1 << 16 };

run_settings settings;
rtk_text outbox;
static int orders = -1, replies = -1;

uint64_t hash_bytes(const void *bytes, size_t length) {
    return XXH3_64bits(bytes, length);
}

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vdprintf(STDERR_FILENO, format, arguments);
    va_end(arguments);
    dprintf(STDERR_FILENO, "\n");
    _exit(NOT_STARTED);
}

void note(const char *format, ...) {
    static rtk_map said;
    if (recall(&said, (uintptr_t)format))
        return;
    remember(&said, (uintptr_t)format, format);
    va_list arguments;
    va_start(arguments, format);
    rtk_text_put(&outbox, "note ");
    rtk_text_vprintf(&outbox, format, arguments);
    rtk_text_put(&outbox, "\n");
    va_end(arguments);
}

void say_text(const char *bytes, size_t length, rtk_text *into) {
    rtk_text_put(into, "\"");
    for (size_t i = 0, size; i < length; i += RTK_MAX(size, 1)) {
        unsigned char first = (unsigned char)bytes[i];
        size = rtk_utf8_length(bytes + i, length - i);
        if (first == '\n')
            rtk_text_put(into, "\\n");
        else if (!size || first < ' ' || first == '"' || first == '\\')
            rtk_text_printf(into, "\\u%04x", first);
        else
            rtk_text_add(into, bytes + i, size);
    }
    rtk_text_put(into, "\"");
}

void link_flush(void) {
    MUST(!outbox.failed);
    for (size_t sent = 0; sent < outbox.count;) {
        ssize_t size = write(replies, outbox.items + sent, outbox.count - sent);
        if (size < 0 && errno != EINTR)
            _exit(0);
        sent += (size_t)RTK_MAX(size, 0);
    }
    outbox.count = 0;
}

char *link_read(char **rest) {
    static char inbox[LONGEST_ORDER];
    static size_t taken, held;
    char *end;
    while (!(end = memchr(inbox + taken, '\n', held - taken))) {
        memmove(inbox, inbox + taken, held -= taken);
        taken = 0;
        ssize_t size = read(orders, inbox + held, sizeof inbox - held);
        if (size == 0 || (size < 0 && errno != EINTR)) {
            fflush(stdout);
            _exit(0);
        }
        held += (size_t)RTK_MAX(size, 0);
    }
    char *verb = inbox + taken;
    taken = (size_t)(end + 1 - inbox);
    *end = '\0';
    *rest = strchrnul(verb, ' ');
    if (**rest)
        *(*rest)++ = '\0';
    return verb;
}

static void take_option(const char *option) {
    settings.study |= strcmp(option, "study on") == 0;
    settings.picture |= strcmp(option, "picture on") == 0;
    settings.pixels |= strcmp(option, "pixels on") == 0;
    settings.cover |= strcmp(option, "cover on") == 0;
    settings.targets |= strcmp(option, "targets on") == 0;
    settings.play |= strcmp(option, "play on") == 0;
    settings.gamepad |= strcmp(option, "gamepad on") == 0;
    settings.reseed_each_frame |= strcmp(option, "random perFrame") == 0;
    if (rtk_starts_with(option, "tick "))
        settings.tick = MUST(rtk_copy(option + strlen("tick ")));
    if (rtk_starts_with(option, "trace "))
        MUST(rtk_strings_take(&settings.traced, rtk_copy(option + strlen("trace "))));
}

bool link_is_open(void) {
    return orders >= 0;
}

void link_open(const char *name) {
    const char *in = getenv("RETICK_IN"), *out = getenv("RETICK_OUT");
    if (!in || !out || (orders = open(in, O_RDONLY | O_CLOEXEC)) < 0 ||
        (replies = open(out, O_WRONLY | O_CLOEXEC)) < 0)
        give_up("cannot open the pipes in RETICK_IN and RETICK_OUT");
    if (name)
        rtk_text_printf(&outbox, "hello 1 %s\n", name);
    link_flush();
    for (char *verb, *rest; strcmp(verb = link_read(&rest), "start") != 0;) {
        if (strcmp(verb, "seed") == 0)
            settings.seed = strtoll(rest, NULL, 10);
        else if (strcmp(verb, "ignore") == 0)
            MUST(rtk_strings_take(&settings.ignored, rtk_copy(rest)));
        else if (strcmp(verb, "option") == 0)
            take_option(rest);
    }
}
