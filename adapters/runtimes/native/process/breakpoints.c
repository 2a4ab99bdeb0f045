/* A breakpoint is taken out when it is hit, so a line costs one trap however often it runs. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <stdatomic.h>

enum { TRAP = 0xCC };

typedef struct breakpoint {
    unsigned char *address, own;
} breakpoint;

/* One for each row of the line table, with no address where no statement starts. */
static breakpoint *at_rows;
static size_t *hits;
static atomic_size_t hit_count;
static bool covering;
static breakpoint tick_entry, tick_return, awaited;
static void (*on_return)(void), (*on_tick)(void);

static breakpoint arm(unsigned char *address) {
    breakpoint armed = {address, *address};
    *address = TRAP;
    return armed;
}

static void make_games_code_writable(void) {
    static bool is_done;
    for (size_t i = 0; !is_done && i < functions.count; i++)
        make_code_writable(functions.items[i].start, functions.items[i].length);
    is_done = true;
}

void return_await(unsigned char *address, void (*then)(void)) {
    make_games_code_writable();
    awaited = arm(address);
    on_return = then;
}

void return_forget(void) {
    if (awaited.address)
        *awaited.address = awaited.own;
    awaited.address = NULL;
}

void cover_set(bool on) {
    covering = on;
    hit_count = 0;
    if (!on)
        return;
    if (!at_rows) {
        at_rows = MUST(calloc(rows.count + 1, sizeof *at_rows));
        hits = MUST(calloc(rows.count + 1, sizeof *hits));
        make_games_code_writable();
    }
    for (size_t i = 0; i < rows.count; i++) {
        if (rows.items[i].starts_line && *rows.items[i].address != TRAP)
            at_rows[i] = arm(rows.items[i].address);
    }
}

void cover_send(void) {
    for (size_t i = 0; i < hit_count; i++)
        rtk_text_printf(&outbox, "ran %s\n", site_of_row(&rows.items[hits[i]]));
    hit_count = 0;
}

void cover_list(void) {
    for (size_t i = 0; i < functions.count; i++) {
        const function *listed = &functions.items[i];
        row *first = row_at(listed->start), *end = rows.items + rows.count;
        if (!first || !first->starts_line)
            continue;
        rtk_text_printf(&outbox, "function %s\t%s\t", site_of_row(first), listed->name);
        rtk_map seen = {0};
        for (row *at = first; at < end && at->address < listed->start + listed->length; at++) {
            if (at->starts_line && at->file == first->file && !recall(&seen, at->line)) {
                rtk_text_printf(&outbox, "%s%u", seen.count ? " " : "", at->line);
                remember(&seen, at->line, at);
            }
        }
        rtk_map_free(&seen);
        rtk_text_put(&outbox, "\n");
    }
}

static bool is_named(const char *name, const char *wanted) {
    const char *at = name + strlen(name);
    for (const char *end = wanted + strlen(wanted); end > wanted; end--) {
        if (end[-1] == '.' && at - name >= 2 && at[-1] == ':')
            at -= 2;
        else if (at == name || *--at != end[-1])
            return false;
    }
    return at == name || at[-1] == ':';
}

void tick_watch(const char *name, void (*after_each)(void)) {
    on_tick = after_each;
    make_games_code_writable();
    for (size_t i = 0; i < functions.count && !tick_entry.address; i++) {
        if (is_named(functions.items[i].name, name))
            tick_entry = arm(functions.items[i].start);
    }
    if (!tick_entry.address)
        note("the game has no tick function %s; name it as `function` or `Class::method`", name);
}

/* The tick's entry and its return take turns to hold a breakpoint. */
static bool hit_tick(const unsigned char *address, void *const *stack) {
    if (address == tick_return.address) {
        *tick_return.address = tick_return.own;
        tick_return.address = NULL;
        arm(tick_entry.address);
        on_tick();
    } else if (address == tick_entry.address) {
        *tick_entry.address = tick_entry.own;
        make_code_writable(*stack, 1);
        tick_return = arm(*stack);
    } else {
        return false;
    }
    return true;
}

bool breakpoint_hit(unsigned char *address, void *const *stack) {
    if (address == awaited.address) {
        return_forget();
        on_return();
        return true;
    }
    if (hit_tick(address, stack))
        return true;
    row *hit = at_rows ? row_at(address) : NULL;
    size_t index = hit ? (size_t)(hit - rows.items) : 0;
    if (!hit || at_rows[index].address != address)
        return false;
    if (__atomic_exchange_n(address, at_rows[index].own, __ATOMIC_RELAXED) == TRAP && covering)
        hits[hit_count++] = index;
    return true;
}
