/* Finds the line of each write with no special rights. A field's page is made read-only; when a
 * write faults, the page is opened for one instruction, and the fields are read again. */
#include "adapters/runtimes/native/fields/fields.h"
#include "adapters/runtimes/native/process/process.h"

#include <sys/mman.h>

/* A page of the stack takes the writes of every call. Past this, the frame runs on unwatched. */
enum { MOST_STEPS_IN_A_FRAME = 100000, MOST_BYTES = 80, MOST_OPEN = 4 };

typedef struct watch {
    size_t index;
    const char *path;
    place place;
    char *start, bytes[MOST_BYTES];
    size_t length;
    double said, value;
    const char *site, *caller; /* Of a write that has not been sent yet. */
} watch;

static RTK_VECTOR(watch) watches;
static RTK_VECTOR(char *) pages;
static _Thread_local char *open_pages[MOST_OPEN];
static _Thread_local size_t open_count;
static bool is_watching, is_locked, sends_where, is_in_library;
static int steps;

static void lock_pages(bool locked) {
    for (size_t i = 0; locked != is_locked && i < pages.count; i++)
        mprotect(pages.items[i], PAGE, locked ? PROT_READ : PROT_READ | PROT_WRITE);
    is_locked = locked;
}

static char *page_of(const void *address) {
    return (char *)address - (uintptr_t)address % PAGE;
}

static bool is_watched(const char *page) {
    for (size_t i = 0; i < pages.count; i++) {
        if (pages.items[i] == page)
            return true;
    }
    return false;
}

/* A text counts by a digest, which is enough to tell that it changed. */
static double value_of(const watch *field) {
    const place *at = &field->place;
    if (at->number)
        return read_number(at->number, at->object);
    if (at->node->link->kind >= VECTOR)
        return (double)container_size(at->node->link, at->object);
    return (uint32_t)hash_bytes(field->start, field->length);
}

static void send_write(watch *field) {
    number_kind kind = field->place.number ? field->place.number->kind : UNSIGNED;
    bool is_same =
        field->said == field->value || (field->said != field->said && field->value != field->value);
    if (field->site && !is_same && sends_where) {
        rtk_text_printf(&outbox, "where %s\t%s\n", field->path, field->site);
    } else if (field->site && !is_same) {
        rtk_text_printf(&outbox, "wrote %zu\t", field->index);
        say_number(field->said, kind);
        rtk_text_put(&outbox, "\t");
        say_number(field->value, kind);
        rtk_text_printf(&outbox, "\t%s\t%s\n", field->site, field->caller);
    }
    field->said = field->value;
    field->site = NULL;
}

/* Once a local's function has returned, other calls use its bytes. So they do a freed block's. */
static bool is_alive(const watch *field, const stack_frame *frames, size_t count) {
    const node *in = field->place.node;
    for (size_t i = 0; in->owner && i < count; i++) {
        if (frames[i].function == in->owner && frames[i].canonical == in->frame)
            return true;
    }
    return !in->owner && is_readable(field->start, field->length);
}

/* A collection changes in several steps, with nonsense in between, so one line's steps are joined.
 */
static void note_write(watch *field, bool knows_line) {
    stack_frame frames[MOST_FRAMES];
    size_t count = own_frames(frames, MOST_FRAMES), first = 0;
    if (!is_alive(field, frames, count))
        return;
    while (!field->place.number && first + 1 < count && frames[first].function->is_constructor)
        first++;
    const char *site = knows_line && first < count ? site_at(frames[first].at) : "";
    if (field->site && field->site != site)
        send_write(field);
    field->site = site;
    field->caller = knows_line && first + 1 < count ? site_at(frames[first + 1].at) : "";
    field->value = value_of(field);
    if (field->place.number)
        send_write(field);
}

static void look_for_writes(bool knows_line) {
    inside++;
    for (watch *field = watches.items; field < watches.items + watches.count; field++) {
        if (memcmp(field->bytes, field->start, field->length) != 0) {
            memcpy(field->bytes, field->start, field->length);
            note_write(field, knows_line);
        }
    }
    inside--;
}

static void add_watch(size_t index, const char *path) {
    watch field = {.index = index, .path = path, .place = place_of(path)};
    const place *at = &field.place;
    if (!at->node)
        return;
    const type_link *link = at->node->link;
    field.start = at->object + (at->number ? at->number->offset : 0);
    field.length = at->number                 ? at->number->size
                   : link->kind >= VECTOR     ? container_header_size(link)
                   : link->kind == CHARACTERS ? RTK_MIN(link->count, MOST_BYTES)
                   : link->kind == STRING     ? 3 * sizeof(void *)
                                              : sizeof(void *);
    memcpy(field.bytes, field.start, field.length);
    field.said = field.value = value_of(&field);
    PUSH(&watches, field);
    for (char *page = page_of(field.start); page < field.start + field.length; page += PAGE) {
        if (!is_watched(page))
            PUSH(&pages, page);
    }
}

/* The adapter's own writes are not watched. */
static void cross(bool into_game) {
    lock_pages(into_game && is_watching && !is_in_library);
}

void trace_start(const rtk_strings *paths, bool as_where) {
    on_crossing = cross;
    sends_where = as_where;
    steps = 0;
    for (size_t i = 0; i < paths->count; i++)
        add_watch(i, paths->items[i]);
    is_watching = watches.count > 0;
}

void trace_stop(void) {
    look_for_writes(false);
    for (size_t i = 0; i < watches.count; i++)
        send_write(&watches.items[i]);
    watches.count = pages.count = 0;
    is_watching = is_in_library = false;
    return_forget();
}

/* Whether a call of the game's has just reached the jump that leads to a library of the system's.
 */
static bool enters_library(const unsigned char *at, void *const *stack) {
    static const unsigned char branch_target[] = {0xF3, 0x0F, 0x1E, 0xFA}, jump[] = {0xFF, 0x25};
    enum { BOUND_PREFIX = 0xF2 };
    at += memcmp(at, branch_target, sizeof branch_target) == 0 ? sizeof branch_target : 0;
    at += *at == BOUND_PREFIX;
    if (memcmp(at, jump, sizeof jump) != 0 || !function_at(*stack))
        return false;
    int32_t to_slot;
    memcpy(&to_slot, at + sizeof jump, sizeof to_slot);
    return !is_in_module(*(void *const *)(at + sizeof jump + sizeof to_slot + to_slot), 1, false);
}

/* A library's calls write to the stack all the time, so it runs unwatched, and whatever it changes
 * is put down to the line that called it. */
static void leave_library(void) {
    is_in_library = false;
    stack_is_past_write = true;
    look_for_writes(true);
    stack_is_past_write = false;
    cross(true);
}

bool trace_open_page(const void *address) {
    if (!is_watched(page_of(address)) || open_count == MOST_OPEN)
        return false;
    mprotect(open_pages[open_count++] = page_of(address), PAGE, PROT_READ | PROT_WRITE);
    return true;
}

void trace_stepped(const unsigned char *at, void *const *stack) {
    if (is_game_thread && !inside) {
        stack_is_past_write = true;
        look_for_writes(true);
        stack_is_past_write = false;
        if (++steps > MOST_STEPS_IN_A_FRAME) {
            is_watching = false;
            lock_pages(false);
        } else if (enters_library(at, stack)) {
            is_in_library = true;
            lock_pages(false);
            return_await(*stack, leave_library);
        }
    }
    for (; open_count; open_count--) {
        if (is_locked)
            mprotect(open_pages[open_count - 1], PAGE, PROT_READ);
    }
}
