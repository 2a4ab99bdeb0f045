/* Input, and news of the window, as events in SDL's queue. */
#include "adapters/engines/native/sdl/events.h"

#include <math.h>

typedef bool push_function(void *event);

bool is_pushing_input;

uint32_t sdl_buttons(void) {
    uint32_t mask = 0;
    for (size_t i = 0; i < RTK_COUNT(button_numbers); i++)
        mask |= (held.buttons >> i & 1) << (button_numbers[i] - 1);
    return mask;
}

int sdl_modifiers(void) {
    static const uint16_t masks[] = {0x40, 0x1, 0x100, 0x400, 0x80, 0x2, 0x200, 0x800};
    uint16_t mask = 0;
    for (size_t i = 0; i < RTK_COUNT(masks); i++)
        mask |= held.keys[224 + i] ? masks[i] : 0;
    return mask;
}

static int32_t code_of(const key *of) {
    return of->plain && of->scancode < FIRST_KEYPAD ? of->plain : of->scancode | NOT_A_CHARACTER;
}

static uint32_t type_of_event(const input_event *event) {
    static const uint32_t types[] = {[KEY] = KEY_DOWN,
                                     [TEXT] = TEXT_INPUT,
                                     [BUTTON] = MOUSE_DOWN,
                                     [MOTION] = MOUSE_MOTION,
                                     [WHEEL] = MOUSE_WHEEL};
    return types[event->kind] + ((event->kind == KEY || event->kind == BUTTON) && !event->down);
}

/* Presses of one button count up while they come soon and close together. */
static int count_clicks(const input_event *in) {
    enum { MOST_MILLISECONDS = 500, MOST_PIXELS = 32 };
    static struct {
        int64_t time;
        double x, y;
        uint8_t count;
    } presses[RTK_COUNT(button_numbers)], *last;
    last = &presses[in->index];
    if (in->down) {
        bool goes_on = now - last->time < MOST_MILLISECONDS * MILLISECOND &&
                       fmax(fabs(in->x - last->x), fabs(in->y - last->y)) <= MOST_PIXELS;
        last->count = goes_on ? RTK_MIN(last->count + 1, UINT8_MAX) : 1;
        last->time = now, last->x = in->x, last->y = in->y;
    }
    return last->count;
}

#define FILL(part, ...) ((part) = (__typeof__(part)){__VA_ARGS__})

static void push_sdl2(const input_event *in, uint32_t window_id) {
    sdl2_event out = {.room = {0}};
    out.type = type_of_event(in), out.window = window_id;
    int x = (int)in->x, y = (int)in->y, dx = (int)in->dx, dy = (int)in->dy;
    if (in->kind == KEY)
        FILL(out.key, in->down, in->repeats, in->key->scancode, code_of(in->key), sdl_modifiers());
    else if (in->kind == TEXT)
        memcpy(out.text, in->text, sizeof out.text);
    else if (in->kind == BUTTON)
        FILL(out.button, 0, button_numbers[in->index], in->down, count_clicks(in), x, y);
    else if (in->kind == MOTION)
        FILL(out.motion, 0, sdl_buttons(), x, y, dx, dy);
    else
        FILL(out.wheel, 0, dx, dy, 0, (float)in->dx, (float)in->dy, x, y);
    ENGINE(int, "SDL_PushEvent", void *)(&out);
}

/* An event holds its text by a pointer, so the text stays for a while. */
static const char *keep_text(const input_event *in) {
    static char texts[64][sizeof in->text];
    static size_t next;
    return memcpy(texts[next++ % RTK_COUNT(texts)], in->text, sizeof in->text);
}

static void push_sdl3(const input_event *in, uint32_t window_id, push_function *push) {
    sdl3_event out = {.room = {0}};
    out.type = type_of_event(in), out.window = window_id;
    float x = (float)in->x, y = (float)in->y, dx = (float)in->dx, dy = (float)in->dy;
    if (in->kind == KEY)
        FILL(out.key, in->key->scancode, code_of(in->key), sdl_modifiers(), 0, in->down,
             in->repeats);
    else if (in->kind == TEXT)
        out.text = keep_text(in);
    else if (in->kind == BUTTON)
        FILL(out.button, button_numbers[in->index], in->down, count_clicks(in), x, y);
    else if (in->kind == MOTION)
        FILL(out.motion, sdl_buttons(), x, y, dx, dy);
    else
        FILL(out.wheel, dx, dy, 0, x, y, (int)dx, (int)dy);
    push(&out);
}

/* The SDL2 of sdl2-compat is a layer over SDL3, and loses the text and the wheel's notches of an
 * event that is pushed through it. So input goes in below it, where a window's does. NULL in SDL2.
 */
static push_function *push_of_sdl3(void) {
    static push_function *found;
    static bool is_known;
    if (!is_known) {
        INSIDE_ADAPTER;
        void *below = dlopen("libSDL3.so.0", RTLD_LAZY | RTLD_NOLOAD);
        found = is_sdl3 ? engine_function("SDL_PushEvent")
                : below ? dlsym(below, "SDL_PushEvent")
                        : NULL;
        is_known = true;
    }
    return found;
}

static bool takes_text(void) {
    return is_sdl3 ? ENGINE(bool, "SDL_TextInputActive", void *)(sdl_window)
                   : ENGINE(int, "SDL_IsTextInputActive", void)();
}

static uint32_t id_of(void *window) {
    return ENGINE(uint32_t, "SDL_GetWindowID", void *)(window);
}

void sdl_push_input(const input_event *event) {
    if (event->kind == TEXT && !takes_text())
        return;
    is_pushing_input = true;
    if (push_of_sdl3())
        push_sdl3(event, id_of(sdl_window), push_of_sdl3());
    else
        push_sdl2(event, id_of(sdl_window));
    is_pushing_input = false;
}

/* SDL3 gives each kind a type of its own, and has one more kind before WAS_MINIMIZED. */
void sdl_push_window_news(void *window, window_news news, int first, int second) {
    sdl2_event old = {.type = WINDOW_EVENT, .window = id_of(window), .news = {news, first, second}};
    sdl3_event new = {.room = {0}};
    new.type = WINDOW_EVENT + 1 + news + (news >= WAS_MINIMIZED);
    new.window = old.window, new.device = (uint32_t)first, new.second_datum = second;
    ENGINE(int, "SDL_PushEvent", void *)(is_sdl3 ? (void *)&new : &old);
}
