/* usage: launch prepare ADAPTER PROJECT
 *        launch run [ARGUMENTS] */
#include "adapters/engines/godot/launch/launch.h"
#include "adapters/runtimes/native/desktop/display.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LONGEST_SET_UP = 1 << 16 };

/* How Godot is started depends on the set-up, which stays in the pipe for the library to read. */
static const char *peek_at_set_up(void) {
    static char text[LONGEST_SET_UP];
    int orders = open(from_retick("RETICK_IN"), O_RDONLY | O_CLOEXEC), copy[2];
    int replies = open(from_retick("RETICK_OUT"), O_WRONLY | O_CLOEXEC);
    if (orders < 0 || replies < 0 || dprintf(replies, "hello 1 godot\n") < 0 ||
        pipe2(copy, O_CLOEXEC) != 0)
        give_up("cannot open the pipes in RETICK_IN and RETICK_OUT");
    ssize_t size;
    do
        size = tee(orders, copy[1], sizeof text - 1, 0);
    while (size > 0 && read(copy[0], text, (size_t)size) == size && !strstr(text, "\nstart\n") &&
           size < (ssize_t)sizeof text - 1);
    return text;
}

static void add_words(rtk_strings *words, const char *text) {
    for (char *rest = text_of("%s", text), *word; (word = strsep(&rest, " "));)
        PUSH(words, word);
}

static void choose_display(rtk_strings *words, const char *set_up) {
    if (strstr(set_up, "\noption play on\n")) {
        if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
            give_up("there is no display to open a window on; check DISPLAY");
        return;
    }
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    if (!strstr(set_up, "\noption pixels on\n") || !start_display()) {
        add_words(words, "--headless");
        return;
    }
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1);
    add_words(words, "--display-driver x11 --rendering-driver opengl3 --rendering-method "
                     "gl_compatibility --audio-driver Dummy --position 0,0");
}

static void run(char **arguments) {
    const char *prepared = from_retick("RETICK_PREPARED"), *others = getenv("LD_PRELOAD");
    rtk_strings words = {0};
    PUSH(&words, text_of("%s", read_text(text_of("%s/godot", prepared))));
    choose_display(&words, peek_at_set_up());
    add_words(&words, "--no-header --disable-crash-handler --path");
    PUSH(&words, text_of("%s/game", prepared));
    do
        PUSH(&words, *arguments);
    while (*arguments++);

    /* By descriptor, as LD_PRELOAD cannot hold a path with a space or a colon. */
    int library = open(text_of("%s/game/.retick/library.so", prepared), O_RDONLY);
    setenv("LD_PRELOAD", text_of("/proc/%d/fd/%d:%s", getpid(), library, others ? others : ""), 1);
    personality(ADDR_NO_RANDOMIZE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    execvp(words.items[0], words.items);
    give_up("cannot start %s: %s", words.items[0], strerror(errno));
}

int main(int count, char **words) {
    if (count == 4 && strcmp(words[1], "prepare") == 0)
        prepare(words[2], words[3]);
    else if (count > 1 && strcmp(words[1], "run") == 0)
        run(words + 2);
    else
        give_up("usage: launch prepare ADAPTER PROJECT, or launch run [ARGUMENTS]");
    return 0;
}
