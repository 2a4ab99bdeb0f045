/* Turns a play into marks, and follows each thing from one frame to the next. */
#include "replay/alike/mark_tape.h"

#include "replay/alike/limits.h"
#include "replay/game/mirror.h"
#include "replay/game/stepper.h"
#include "sim/base/hash.h"

#include <ctype.h>
#include <stdlib.h>

/* Stands for a number that is not finite, so that two of them are no distance apart. */
static const double FAR_AWAY = 1e30;

/* One maker's marks in this frame and in the last. */
typedef struct trail {
    rtk_indexes now, last;
    size_t next; /* Where among the last the search for the next mark starts. */
} trail;

typedef struct camera {
    rtk_line_handler handler;
    rtk_mark_tape *tape;
    rtk_wire *out;
    rtk_frame_marks frame, last;
    RTK_VECTOR(trail) trails; /* By maker. */
    rtk_map maker_by_id, known_kinds;
    uint64_t digest, last_digest; /* Of this frame, and of the last that had a mark. */
    rtk_text words;
    bool failed;
} camera;

static size_t find_maker(camera *c, uint64_t id, rtk_words name, bool is_view) {
    size_t index = rtk_map_get(&c->maker_by_id, id);
    if (index != RTK_NOT_FOUND)
        return index;
    index = c->tape->makers.count;
    rtk_maker maker = {rtk_words_copy(name), is_view,
                       .rims = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}, .least = INFINITY,
                       .most = -INFINITY};
    if (maker.name && RTK_PUSH(&c->trails, (trail){0}) && rtk_map_put(&c->maker_by_id, id, index) &&
        RTK_PUSH(&c->tape->makers, maker))
        return index;
    free(maker.name);
    c->failed = true;
    return RTK_NOT_FOUND;
}

static bool is_new_kind(const camera *c, uint64_t kind) {
    return rtk_map_get(&c->known_kinds, kind) == RTK_NOT_FOUND;
}

/* With the camera's `words`, which it empties. */
static void name_kind(camera *c, uint64_t kind) {
    rtk_kind_name name = {kind, c->words.failed ? NULL : rtk_copy(rtk_text_string(&c->words))};
    if (!name.words || !rtk_map_put(&c->known_kinds, kind, 0) || !RTK_PUSH(&c->tape->kinds, name)) {
        free(name.words);
        c->failed = true;
    }
    rtk_text_truncate(&c->words, 0);
}

/* A line's calls keep no order as things come and go, so a thing is taken for the nearest that its
 * line drew in the last frame. */
static uint32_t find_before(const camera *c, trail *own, uint64_t kind, const double *numbers) {
    if (c->tape->of_fields)
        return own->last.count ? (uint32_t)own->last.items[0] : RTK_NO_MARK;
    uint32_t nearest = RTK_NO_MARK;
    double least = RTK_LONGEST_STEP;
    size_t count = own->last.count, start = own->next;
    for (size_t tried = 0; least > 0 && tried < RTK_MIN(count, RTK_MOST_NEIGHBOURS); tried++) {
        size_t reach = (tried + 1) / 2, at = (start + (tried % 2 ? count - reach : reach)) % count;
        size_t index = own->last.items[at];
        const double *old = c->last.numbers.items + index * RTK_DRAWN_NUMBERS;
        double distance = c->last.marks.items[index].kind == kind ? 0 : RTK_VISIBLE_PIXELS;
        for (size_t n = 0; n <= RTK_MARK_HEIGHT; n++)
            distance += fabs(numbers[n] - old[n]);
        if (distance < least) {
            least = distance;
            nearest = (uint32_t)index;
            own->next = at + 1;
        }
    }
    return nearest;
}

static bool is_uniform(const rtk_drew *call) {
    return rtk_words_are(call->name, "uniform");
}

static void note_step(camera *c, rtk_maker *maker, const double *numbers, const double *old) {
    maker->changes |= numbers[0] != old[0];
    maker->travel += fabs(numbers[0] - old[0]);
    for (size_t axis = 0; !c->tape->of_fields && axis < RTK_AXES; axis++) {
        double *rims = maker->rims[axis];
        if (numbers[axis] != old[axis]) {
            rims[0] = fmin(rims[0], numbers[axis] + numbers[axis + RTK_AXES]);
            rims[1] = fmax(rims[1], numbers[axis]);
        }
    }
}

/* `call` is NULL for a field. */
static void add_mark(camera *c, size_t maker_index, uint64_t kind, const rtk_value *values,
                     const rtk_drew *call) {
    size_t width = rtk_mark_tape_width(c->tape), first = c->frame.numbers.count;
    if (c->failed || !RTK_RESERVE(&c->frame.numbers, first + width)) {
        c->failed = true;
        return;
    }
    double *numbers = c->frame.numbers.items + first;
    c->frame.numbers.count += width;
    for (size_t n = 0; n < width; n++)
        numbers[n] =
            values[n].kind == RTK_NUMBER ? fmax(-FAR_AWAY, fmin(FAR_AWAY, values[n].number)) : 0;
    trail *own = &c->trails.items[maker_index];
    rtk_mark mark = {kind, (uint32_t)maker_index, .before = find_before(c, own, kind, numbers)};
    if (call)
        mark.coat = rtk_coat_of(call, numbers);
    c->failed = !RTK_PUSH(&own->now, c->frame.marks.count) || !RTK_PUSH(&c->frame.marks, mark);

    rtk_maker *maker = &c->tape->makers.items[maker_index];
    maker->least = fmin(maker->least, numbers[0]);
    maker->most = fmax(maker->most, numbers[0]);
    maker->area += fabs(numbers[0]);
    maker->is_uniform = call && is_uniform(call);
    for (int part = RTK_CALL_RED; maker->is_uniform && part < RTK_CALL_MORE; part++)
        maker->largest =
            fmax(maker->largest, fabs(numbers[part - RTK_CALL_LEFT] /= RTK_FULL_COLOUR));
    if (mark.before != RTK_NO_MARK) {
        maker->changes |= c->last.marks.items[mark.before].kind != kind;
        note_step(c, maker, numbers, c->last.numbers.items + mark.before * width);
    }
}

static void write_call_words(rtk_text *out, const rtk_drew *call) {
    enum { LONGEST = 60 };
    rtk_words what = call->name, text = call->text;
    bool is_image = false;
    for (size_t i = 0; i < what.length; i++)
        is_image |= isdigit((unsigned char)what.at[i]) != 0;
    if (text.length)
        rtk_text_put(out, rtk_words_are(what, "clear") ? "title " : "text ");
    else if (is_image)
        rtk_text_put(out, "image");
    else
        rtk_text_add(out, what.at, RTK_MIN(what.length, LONGEST));
    for (size_t i = 0; i < RTK_MIN(text.length, LONGEST); i++) {
        if (!isdigit((unsigned char)text.at[i]))
            rtk_text_add(out, text.at + i, 1);
        else if (!i || !isdigit((unsigned char)text.at[i - 1]))
            rtk_text_put(out, "#");
    }
    rtk_text_put(out, text.length > LONGEST ? "...\"" : "");
    if (call->manner.length)
        rtk_text_printf(out, " [%.*s]", (int)RTK_MIN(call->manner.length, LONGEST),
                        call->manner.at);
}

static rtk_heard hear(rtk_line_handler *handler, rtk_words verb, rtk_words line) {
    camera *c = (camera *)handler;
    if (!rtk_words_are(verb, "drew"))
        return RTK_HEARD_NONSENSE;
    rtk_drew call = rtk_drew_read(line);
    if (!call.what.length) {
        c->frame.head.hidden++;
        return RTK_HEARD_MORE;
    }
    rtk_value values[RTK_CALL_FIELDS];
    rtk_read_call(&call, values);
    uint64_t kind = rtk_hash_pair(values[RTK_CALL_WHAT].bits, values[RTK_CALL_TEXT].bits);
    if (is_new_kind(c, kind)) {
        write_call_words(&c->words, &call);
        name_kind(c, kind);
    }
    uint64_t id = rtk_hash_bytes(call.site.at, call.site.length);
    if (is_uniform(&call)) /* Each has a scale of its own, though one line may set many. */
        id = rtk_hash_pair(id, rtk_hash_bytes(call.surface.at, call.surface.length));
    add_mark(c, find_maker(c, id, call.site, true), kind, values + RTK_CALL_LEFT, &call);
    if (!rtk_words_are(call.name, "clear")) /* A title may tell the frame rate, and nothing else. */
        c->digest += rtk_hash_pair(kind, rtk_hash_bytes(call.numbers.at, call.numbers.length)) +
                     rtk_hash_pair(values[RTK_CALL_PEN].bits,
                                   rtk_hash_bytes(call.text.at, call.text.length));
    return RTK_HEARD_MORE;
}

static void ignore_field(rtk_line_handler *handler, rtk_words path, rtk_value value) {
    (void)handler, (void)path, (void)value;
}

static void add_fields(camera *c, const rtk_fields *fields, bool is_view) {
    c->failed |= !fields;
    for (size_t i = 0; !c->failed && i < fields->count; i++) {
        const rtk_value *value = &fields->items[i].value;
        const char *path = rtk_field_path(fields, i);
        if (value->kind == RTK_RANDOM)
            continue;
        uint64_t kind = value->kind == RTK_NUMBER ? 0 : rtk_hash_pair(value->kind, value->bits);
        if (kind && is_new_kind(c, kind)) {
            rtk_value_write(&c->words, *value);
            name_kind(c, kind);
        }
        uint64_t id = rtk_hash_pair(fields->items[i].id, is_view);
        add_mark(c, find_maker(c, id, (rtk_words){path, strlen(path)}, is_view), kind, value, NULL);
        c->digest += rtk_hash_pair(id, value->bits);
    }
}

static void end_frame(camera *c) {
    rtk_mark_tape *tape = c->tape;
    rtk_frame_marks_wire(c->out, &c->frame, &c->last, rtk_mark_tape_width(tape));
    for (size_t i = 0; i < tape->makers.count; i++) {
        trail *own = &c->trails.items[i];
        tape->makers.items[i].changes |= tape->frames && own->now.count != own->last.count;
        *own = (trail){{own->last.items, 0, own->last.capacity}, .last = own->now};
    }
    tape->frames++;
    if (c->digest && c->last_digest && c->digest != c->last_digest)
        tape->last_change = c->frame.head.at;
    c->last_digest = c->digest ? c->digest : c->last_digest;
    c->digest = 0;
    rtk_frame_marks spare = c->last;
    c->last = c->frame;
    c->frame = spare;
    c->frame.marks.count = c->frame.numbers.count = c->frame.head.hidden = 0;
}

static bool see_row(void *user, rtk_stepper *stepper, const rtk_row *row, rtk_error *err) {
    camera *c = user;
    if (row->kind != RTK_ROW_START && row->kind != RTK_ROW_FRAME)
        return true;
    c->frame.head.at = row->at.play;
    if (!stepper->sim) {
        c->frame.head.rolls = rtk_game_transcript(stepper)->draws;
        c->tape->cap = rtk_game_transcript(stepper)->limit;
    }
    if (c->tape->of_fields)
        add_fields(c, stepper->fields(stepper, RTK_STATE), false);
    if (stepper->sim)
        add_fields(c, stepper->fields(stepper, RTK_VIEW), true);
    if (!c->failed)
        end_frame(c);
    return !c->failed || rtk_fail_memory(err);
}

static rtk_stepper *open_for_picture(const rtk_run_spec *spec, rtk_heartbeat *heartbeat,
                                     rtk_error *err) {
    rtk_stepper *stepper = rtk_open_game(spec, heartbeat, err);
    if (stepper)
        rtk_game_set_handler(stepper, spec->subject->user, NULL);
    return stepper;
}

/* Ignoring every field spares the adapter its walk over them. The caller frees the list. */
static bool ignore_all_fields(rtk_config *config) {
    static char key[] = "ignore", pattern[] = "*";
    return RTK_UNSHARE(&config->options) &&
           RTK_PUSH(&config->options, (rtk_option){key, .value = pattern});
}

bool rtk_camera_shoot(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_wire *out,
                      rtk_mark_tape *tape, rtk_error *err) {
    camera c = {{ignore_field, hear}, tape, .out = out};
    rtk_game_terms terms = {.picture = !tape->of_fields, .portable = true};
    rtk_subject subject = spec->subject->game ? rtk_game_direct(spec->subject) : *spec->subject;
    subject.terms = &terms;
    subject.lead = NULL;
    rtk_run_spec own = *spec;
    own.subject = &subject;
    if (terms.picture) {
        subject.open = open_for_picture;
        subject.user = &c.handler;
    }
    bool ok = (!terms.picture || ignore_all_fields(&subject.config) || rtk_fail_memory(err)) &&
              rtk_play(&own, heartbeat, see_row, &c, &tape->outcome, err);
    if (terms.picture)
        free(subject.config.options.items);
    for (size_t i = 0; i < c.trails.count; i++) {
        free(c.trails.items[i].now.items);
        free(c.trails.items[i].last.items);
    }
    free(c.trails.items);
    rtk_frame_marks_free(&c.frame);
    rtk_frame_marks_free(&c.last);
    rtk_map_free(&c.maker_by_id);
    rtk_map_free(&c.known_kinds);
    rtk_text_free(&c.words);
    return ok;
}
