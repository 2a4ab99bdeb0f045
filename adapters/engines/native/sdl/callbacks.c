/* The loop of an SDL3 game that has SDL_AppIterate in place of main. SDL's own waits between two
 * calls, where no local leads to the game's state. This one has the rate for a cap, so that a frame
 * ends inside the call, when it presents. */
#include "adapters/engines/native/sdl/events.h"

enum { GOES_ON, SUCCEEDED, FAILED };
enum { INIT_EVENTS = 0x4000, TAKE_EVENT = 2, LAST_TYPE = 0xFFFF };

typedef struct callbacks {
    int (*iterate)(void *state);
    int (*take_event)(void *state, sdl3_event *event);
    void *state;
} callbacks;

static bool next_event(sdl3_event *event) {
    return ENGINE(int, "SDL_PeepEvents", void *, int, int, uint32_t, uint32_t)(event, 1, TAKE_EVENT,
                                                                               0, LAST_TYPE) > 0;
}

static int run_pass(const callbacks *game) {
    const char *hint = ENGINE(const char *, "SDL_GetHint", const char *)("SDL_MAIN_CALLBACK_RATE");
    double rate = hint ? ENGINE(double, "SDL_atof", const char *)(hint) : 0;
    if (hint)
        timeline_cap(rate);
    if (hint && strcmp(hint, "waitevent") == 0)
        ENGINE(bool, "SDL_WaitEvent", void *)(NULL);
    sdl_pump_events();

    int result = GOES_ON;
    for (sdl3_event event; result == GOES_ON && next_event(&event);)
        result = game->take_event(game->state, &event);
    uint64_t presents_before = presents;
    int64_t start = now;
    if (result == GOES_ON)
        result = game->iterate(game->state);
    if (rate > 0 && presents == presents_before && now == start)
        timeline_sleep((int64_t)(1e9 / rate));
    return result;
}

static int run(int count, char **arguments, int (*init)(void **state, int count, char **arguments),
               void *iterate, void *take_event, void (*quit)(void *state, int result)) {
    callbacks game = {iterate, take_event, NULL};
    int result = init(&game.state, count, arguments);
    if (result == GOES_ON && !ENGINE(bool, "SDL_InitSubSystem", uint32_t)(INIT_EVENTS))
        result = FAILED;
    while (result == GOES_ON)
        result = run_pass(&game);
    quit(game.state, result);
    ENGINE(void, "SDL_Quit", void)();
    return result == FAILED;
}

void sdl_callbacks_open(void) {
    hook_at(symbol("SDL_EnterAppMainCallbacks"), run);
}
