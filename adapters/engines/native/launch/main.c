/* usage: launch PRELOAD GAME [ARGUMENTS] */
#include "adapters/engines/native/launch/launch.h"
#include "adapters/runtimes/native/desktop/display.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NOT_STARTED = 127 };

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(NOT_STARTED);
}

/* No window, no sound card, and as few threads as may be, since only one survives a fork. */
static void go_headless(void) {
    static const char *const settings[][2] = {
        {"SDL_VIDEODRIVER", "offscreen"},
        {"SDL_VIDEO_DRIVER", "offscreen"},
        {"SDL_AUDIODRIVER", "dummy"},
        {"SDL_AUDIO_DRIVER", "dummy"},
        {"SDL_RENDER_DRIVER", "software"},
        {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
        {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"},
        /* Unset, Wayland's library would try the desktop's usual socket. */
        {"WAYLAND_DISPLAY", ""},
        {"XDG_SESSION_TYPE", "x11"},
        {"ALSOFT_DRIVERS", "null"},
        {"LIBGL_ALWAYS_SOFTWARE", "1"},
        {"LP_NUM_THREADS", "0"},
        {"MESA_SHADER_CACHE_DISABLE", "true"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        setenv(settings[i][0], settings[i][1], 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_SOCKET");
}

int main(int count, char **words) {
    if (count < 3)
        refuse("usage: launch PRELOAD GAME [ARGUMENTS]");
    bool needs_display = inspect_game(words[2]);
    bool is_headless = getenv("RETICK_HEADLESS");
    if (is_headless)
        go_headless();
    if (is_headless && needs_display && !start_display())
        refuse("this game's window needs a virtual display, and Xvfb did not start; install it "
               "with 'apt install xvfb libgl1-mesa-dri'");

    /* By descriptor, as LD_PRELOAD cannot hold a path with a space or a colon. */
    char *preload;
    const char *others = getenv("LD_PRELOAD");
    int library = open(words[1], O_RDONLY);
    if (library < 0 || asprintf(&preload, "/proc/self/fd/%d:%s", library, others ? others : "") < 0)
        refuse("cannot open %s: %s", words[1], strerror(errno));
    setenv("LD_PRELOAD", preload, 1);

    /* A container may forbid the first. The game's heap has fixed addresses either way. */
    personality(ADDR_NO_RANDOMIZE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    execv(words[2], words + 2);
    refuse("cannot start %s: %s%s", words[2], strerror(errno),
           errno == EACCES ? "; allow it with chmod +x" : "");
}
