/* Follows the game's code as it runs: which lines, under which callers, with which numbers. */
#include "adapters/engines/godot/library/library.h"
#include "adapters/runtimes/gdscript/script.h"

#include <stdio.h>

enum { MOST_INSPECTED = 20000 }; /* Lines in a frame. */
enum { PATIENCE = 120 };         /* Frames without a tick, after which its name is doubted. */

typedef struct probe {
    bool is_function;
    const char *site, *name; /* That of a function, or of the local that a statement sets. */
    const char *lines, *parameters;
    int traits;
    int covered_in; /* Which round of coverage has been told of it. */
} probe;

/* A call of one of the game's functions. It leaves the stack while it awaits. */
typedef struct activation {
    const probe *function, *at;
} activation;

probe_uses probes_do;
static RTK_VECTOR(probe) probes;
static RTK_VECTOR(activation *) stack;
static int cover_round = 1, room, frames_without_tick;
static bool is_in_frame, is_tracing, keeps_stack, has_ticked;
static const char *tick_name;

static void switch_probes(void) {
    static bool are_on;
    is_tracing = is_in_frame && (probes_do.traces || settings.traced.count);
    keeps_stack = is_tracing || probes_do.names_rolls || dice_need_callers() || tick_name;
    if (are_on == (keeps_stack || probes_do.covers))
        return;
    variant name = name_variant("on"), on = bool_variant(are_on = !are_on);
    set(&main_loop, &name, &on);
    drop(&name);
}

void probes_load(void) {
    char *path = MUST(rtk_format("%s/probes", getenv("RETICK_PREPARED"))), *rest = NULL;
    FILE *file = MUST(fopen(path, "r"));
    bool has_text = getdelim(&rest, &(size_t){0}, '\0', file) > 0;
    for (char *line; has_text && *(line = strsep(&rest, "\n"));) {
        probe one = {.is_function = *strsep(&line, "\t") == 'f'};
        one.site = strsep(&line, "\t");
        one.name = strsep(&line, "\t");
        one.lines = strsep(&line, "\t");
        one.parameters = line;
        one.traits = one.is_function ? 0 : (int)strtol(one.lines, NULL, 10);
        PUSH(&probes, one);
    }
    fclose(file);
    free(path);
    const char *dot = settings.tick ? strrchr(settings.tick, '.') : NULL;
    tick_name = dot ? dot + 1 : settings.tick;
    for (size_t i = 0; i < settings.traced.count; i++)
        follow(settings.traced.items[i]);
    probes_do.covers = settings.cover;
    switch_probes();
}

void probes_cover(bool on) {
    probes_do.covers = on;
    cover_round++;
}

void probes_start_frame(void) {
    is_in_frame = true;
    room = MOST_INSPECTED;
    switch_probes();
    if (is_tracing)
        followed_start_frame();
}

void probes_end_frame(void) {
    if (is_tracing)
        followed_look(NULL, NULL);
    is_in_frame = is_tracing = false;
    if (tick_name && !has_ticked && ++frames_without_tick == PATIENCE)
        note("the tick function %s has not been called; give its name alone, as in `step`",
             settings.tick);
}

/* Add-ons and tests are the game's only once it has loaded them. */
static bool is_the_games(const char *site) {
    if (!rtk_starts_with(site, "addons/") && !rtk_starts_with(site, "test"))
        return true;
    char *path = MUST(rtk_format("res://%.*s", (int)(strrchr(site, ':') - site), site));
    variant loader = singleton("ResourceLoader");
    variant is_loaded = CALL(&loader, "has_cached", text_variant(path));
    free(path);
    return numbers_of(&is_loaded).parts[0] != 0;
}

void probes_list(void) {
    for (const probe *one = probes.items; one < probes.items + probes.count; one++) {
        if (one->is_function && is_the_games(one->site))
            rtk_text_printf(&outbox, "function %s\t%s\t%s\n", one->site, one->name, one->lines);
    }
}

/* 0 is the innermost. */
static const char *site_at(size_t level) {
    return level < stack.count ? stack.items[stack.count - 1 - level]->at->site : "";
}

/* Whatever has changed since the last probe, the line that was running changed it. */
static void look_for_writes(void) {
    if (!is_tracing)
        return;
    is_tracing = false; /* A getter may have probes. */
    if (!stack.count)
        followed_look(NULL, NULL);
    else if (stack.items[stack.count - 1]->at->traits & MAY_WRITE)
        followed_look(site_at(0), site_at(1));
    is_tracing = true;
}

static size_t place_on_stack(const activation *call) {
    for (size_t i = stack.count; i-- > 0;) {
        if (stack.items[i] == call)
            return i;
    }
    return RTK_NOT_FOUND;
}

/* Calls on other fibers may lie above it. Returns whether it was there. */
static bool take_off_stack(const activation *call) {
    size_t place = place_on_stack(call);
    if (place == RTK_NOT_FOUND)
        return false;
    look_for_writes();
    memmove(stack.items + place, stack.items + place + 1,
            (--stack.count - place) * sizeof(activation *));
    return true;
}

static void leave_function(void *user) {
    activation *call = user;
    if (take_off_stack(call) && is_in_frame && tick_name && call->function &&
        strcmp(call->function->name, tick_name) == 0) {
        has_ticked = true;
        send_tick();
    }
    free(call);
}

static activation *new_activation(const probe *function, variant *token) {
    activation *call = NEW(activation);
    call->function = call->at = function;
    *token = callable_of(NULL, call, leave_function);
    return call;
}

/* `name` ends at a space. If it has a component, as in `way.x`, the others are left out. */
static void send_local(const char *verb, const char *site, const char *name, const variant *value) {
    numbers all = type_of(value) == TYPE_BOOL ? (numbers){0} : numbers_of(value);
    int length = (int)strcspn(name, " .");
    for (size_t i = 0; i < all.count && room > 0; i++) {
        if (name[length] == '.' && strcmp(name + length, all.suffixes[i]) != 0)
            continue;
        rtk_text_printf(&outbox, "%s %s\t%s\t%.*s%s\t%.17g\n", verb, site, site_at(1), length, name,
                        all.suffixes[i], all.parts[i]);
        room--;
    }
}

void enter_function(FROM_SCRIPT) {
    if (!keeps_stack)
        return;
    const probe *function = &probes.items[int_of(arguments[0])];
    look_for_writes();
    activation *call = new_activation(function, result);
    PUSH(&stack, call);
    const char *name = function->parameters;
    for (int64_t i = 1; is_tracing && probes_do.inspects && i < count; i++) {
        send_local("given", function->site, name, arguments[i]);
        name = strchrnul(name, ' ') + 1;
    }
}

void reach_statement(FROM_SCRIPT) {
    probe *statement = &probes.items[int_of(arguments[1])];
    if (probes_do.covers && statement->covered_in != cover_round) {
        statement->covered_in = cover_round;
        rtk_text_printf(&outbox, "ran %s\n", statement->site);
    }
    activation *call = keeps_stack ? user_of(arguments[0]) : NULL;
    if (call)
        *result = copy_of(arguments[0]);
    else if (keeps_stack)
        call = new_activation(NULL, result);
    if (call) {
        look_for_writes();
        call->at = statement;
        if (place_on_stack(call) == RTK_NOT_FOUND)
            PUSH(&stack, call);
    }
    if (statement->traits & ROLLS)
        dice_roll(statement->site, site_at(1));
    if (call && statement->traits & WAITS)
        take_off_stack(call);
}

void cover_nodes(FROM_SCRIPT) {
    static rtk_map rounds;
    for (int64_t i = 0; probes_do.covers && i < count; i++) {
        uint64_t key = hash_of(arguments[i]);
        if (rtk_map_get(&rounds, key) == (size_t)cover_round)
            continue;
        MUST(rtk_map_put(&rounds, key, (size_t)cover_round));
        rtk_text_put(&outbox, "ran ");
        put_text_of(arguments[i], &outbox);
        rtk_text_put(&outbox, "\n");
    }
}

void note_local_value(FROM_SCRIPT) {
    const probe *statement = &probes.items[int_of(arguments[0])];
    if (is_tracing && probes_do.inspects)
        send_local("held", statement->site, statement->name, arguments[1]);
}
