/* What the scripts may call. They find it among the Engine's meta data. */
#include "adapters/engines/godot/library/places.h"
#include "adapters/runtimes/native/process/process.h"

#include <time.h>

typedef struct initialization {
    int32_t lowest_level;
    void *user;
    void (*begin)(void *user, int32_t level), (*end)(void *user, int32_t level);
} initialization;
enum { SCENE_LEVEL = 2 };

static void say(FROM_SCRIPT) {
    put_text_of(arguments[0], &outbox);
    rtk_text_put(&outbox, "\n");
}

static void adopt_main_loop(FROM_SCRIPT) {
    main_loop = copy_of(arguments[0]);
    probes_load();
}

static void start(FROM_SCRIPT) {
    conversation_start();
}

static void quit(FROM_SCRIPT) {
    errors_end_frame();
    conversation_end((int)int_of(arguments[0]));
}

static void quit_if_copy(FROM_SCRIPT) {
    if (is_copy())
        conversation_end(0);
}

/* Waits until that many microseconds have really passed since the first call, and says how many
 * have. */
static void wait_until(FROM_SCRIPT) {
    static int64_t first;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t reading = time.tv_sec * 1000000 + time.tv_nsec / 1000;
    first = first ? first : reading;
    int64_t left = RTK_MAX(first + int_of(arguments[0]) - reading, 0);
    clock_nanosleep(CLOCK_MONOTONIC, 0, &(struct timespec){left / 1000000, left % 1000000 * 1000},
                    NULL);
    *result = int_variant(reading + left - first);
}

static void publish(const char *name, variant value) {
    variant engine = singleton("Engine"), full_name = text_variant(name);
    CALL(&engine, "set_meta", full_name, value);
}

static void ignore_level(void *user, int32_t level) {
    (void)user, (void)level;
}

REPLACES bool retick_connect(void *(*look_up)(const char *), void *library, initialization *plan);

bool retick_connect(void *(*look_up)(const char *), void *library, initialization *plan) {
    static const struct {
        const char *name;
        c_function *function;
    } functions[] = {{"retick_adopt", adopt_main_loop},
                     {"retick_start", start},
                     {"retick_quit", quit},
                     {"retick_quit_if_copy", quit_if_copy},
                     {"retick_say", say},
                     {"retick_wait_until", wait_until},
                     {"retick_drew", send_drawing},
                     {"retick_add", add_root},
                     {"retick_remove", remove_root},
                     {"retick_enter", enter_function},
                     {"retick_at", reach_statement},
                     {"retick_ran", cover_nodes},
                     {"retick_held", note_local_value},
                     {"retick_use_display", use_display}};
    *plan = (initialization){SCENE_LEVEL, NULL, ignore_level, ignore_level};
    if (!link_is_open())
        give_up(
            "this 'godot' does not pass LD_PRELOAD on to the engine, as a Flatpak or a Snap does "
            "not; use the program from godotengine.org");
    variants_connect(look_up, library);
    for (size_t i = 0; i < RTK_COUNT(functions); i++)
        publish(functions[i].name, callable_of(functions[i].function, NULL, NULL));
    publish("retick_seed", int_variant(settings.seed));
    publish("retick_gamepad", bool_variant(settings.gamepad));
    publish("retick_play", bool_variant(settings.play));
    publish("retick_study", bool_variant(settings.study));
    publish("retick_draws", bool_variant(settings.study || settings.picture));
    publish("retick_targets", bool_variant(settings.targets));
    return true;
}
