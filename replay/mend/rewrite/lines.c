/* Which rewrite suits which kind of finding. */
#include "replay/mend/rewrite/lines.h"

#include "replay/mend/rewrite/supply.h"

#include <math.h>
#include <string.h>

static const double LONGEST_FRAME = 0.05;

typedef struct task {
    rtk_writer *writer;
    const rtk_slip *slip;
    const rtk_node *statement;
    rtk_wording wording;
} task;

typedef bool store_rewrite(const task *t, const rtk_store *store);

/* False if it fails, or changes nothing. It then leaves no edit. */
static bool attempt(const task *t, store_rewrite *rewrite, const rtk_store *store) {
    rtk_writer *w = t->writer;
    size_t before = w->patch->edits.count;
    w->clashed = w->wrote = false;
    bool ok = rewrite(t, store) && w->wrote && !w->clashed;
    w->patch->edits.count = ok ? w->patch->edits.count : before;
    return ok;
}

static bool is_on_line(const task *t, const rtk_node *node) {
    return node->script == t->slip->script && node->from->line <= t->slip->line &&
           t->slip->line <= node->to->line;
}

static bool is_plain_store(const task *t, const rtk_store *store) {
    if (!is_on_line(t, store->whole) || !rtk_store_is_statement(store))
        return false;
    RTK_EACH_NODE (node, store->whole) {
        if (node->kind == RTK_NODE_FUNCTION)
            return false;
    }
    return true;
}

static char without_axis(char letter) {
    return strchr("xyzXYZ", letter) ? 'x' : letter;
}

/* As `y += vy` is of `x += vx`: the names differ in an axis, and the rest has the same shape. */
static bool is_twin(const rtk_store *one, const rtk_store *other) {
    const rtk_node *a = one->whole, *b = other->whole;
    const char *first = one->target->word, *second = other->target->word;
    bool same = a->to - a->from == b->to - b->from && strcmp(first, second) != 0;
    for (; same && (*first || *second); first++, second++)
        same = *first && *second && without_axis(*first) == without_axis(*second);
    for (ptrdiff_t i = 0; same && i <= a->to - a->from; i++)
        same = a->from[i].kind == b->from[i].kind;
    return same;
}

/* A line gets one finding, however many of its stores slip, and a motion may have been seen along
 * one axis only. So those stores are taken with the one that was named, if they are in its block
 * and so were played with it. Those in another, such as a count of laps, are not. */
static bool rewrite_stores(const task *t, store_rewrite *rewrite) {
    const rtk_project *project = t->writer->project;
    const rtk_store *named = NULL;
    bool any = false;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (is_plain_store(t, store) &&
            (!named || strcmp(store->target->word, t->slip->variable) == 0))
            named = store;
    }
    for (size_t i = 0; named && i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (store->whole->parent->parent == named->whole->parent->parent &&
            (is_plain_store(t, store) || is_twin(named, store)))
            any |= attempt(t, rewrite, store);
    }
    return any;
}

static bool as_motion(const task *t, const rtk_store *store) {
    return rtk_rewrite_motion(t->writer, store, t->wording);
}

/* A step that has its length already, and loses its fraction. */
static bool as_rounded_motion(const task *t, const rtk_store *store) {
    int sign;
    const rtk_node *step = rtk_step_of(store, &sign), *amount = step ? step : store->value;
    return amount && rtk_follows_length(t->writer, amount) && as_motion(t, store);
}

static bool as_timer(const task *t, const rtk_store *store) {
    return rtk_rewrite_timer(t->writer, store, t->slip->period, t->wording);
}

/* What happens once, or is a speed already, has no length in it. */
static bool as_constant(const task *t, const rtk_store *store) {
    int sign;
    const rtk_node *step = rtk_step_of(store, &sign), *amount = step ? step : store->value;
    if (!amount || (step && t->slip->fault != RTK_SCALED_IMPULSE))
        return false;
    rtk_product product = rtk_product_of(t->writer, amount, NULL);
    return product.lengths && !rtk_length_unit(t->writer, store->target) &&
           rtk_write_phrase(t->writer, amount, rtk_write_product(t->writer, product));
}

/* The finding may name the line that counts, or the one that tests. */
static bool restart_timer(const task *t) {
    const rtk_project *project = t->writer->project;
    const rtk_node *scope = rtk_scope_of(t->statement);
    bool any = false;
    for (size_t i = 0; !any && i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        any = strcmp(store->target->word, t->slip->variable) == 0 &&
              rtk_node_holds(scope, store->target) && attempt(t, as_timer, store);
    }
    return any;
}

/* `world:update(1 / 60)` */
static bool pass_length(const task *t, const rtk_store *unused) {
    (void)unused;
    RTK_EACH_NODE (node, t->statement) {
        double value;
        if (node->parent->kind == RTK_NODE_CALL && is_on_line(t, node) &&
            rtk_literal_value(node, &value) && fabs(value * t->writer->rate - 1) < 0.05)
            return rtk_write_phrase(
                t->writer, node, rtk_write_step(t->writer, rtk_product_of(t->writer, node, NULL)));
    }
    return false;
}

/* As `random()` and `randf()` do, from 0 to 1. */
static bool rolls(const rtk_node *node) {
    return node->kind == RTK_NODE_CALL && rtk_child_count(node) == 1 &&
           rtk_has_part(node->word, "rand");
}

/* The roll itself stays, so that the dice fall as they did. */
static bool scale_odds(const task *t, const rtk_store *unused) {
    (void)unused;
    for (const rtk_node *guard = t->statement; guard; guard = rtk_node_around(guard, RTK_NODE_IF)) {
        RTK_EACH_NODE (test, guard->kind == RTK_NODE_IF ? guard->first : guard) {
            if (!rtk_node_is(test, RTK_NODE_BINARY, "< <= > >="))
                continue;
            const rtk_node *roll = *test->word == '<' ? test->first : test->last;
            const rtk_node *odds = *test->word == '<' ? test->last : test->first;
            if (rolls(roll))
                return rtk_write_phrase(
                    t->writer, odds,
                    rtk_write_step(t->writer, rtk_product_of(t->writer, odds, NULL)));
        }
    }
    return false;
}

/* The store in the same function that accelerates `speed`; or NULL. */
static const rtk_store *find_push(const task *t, const rtk_node *speed) {
    const rtk_project *project = t->writer->project;
    for (size_t i = 0; i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        int sign;
        if (rtk_nodes_match(store->target, speed) && rtk_step_of(store, &sign) &&
            rtk_scope_of(store->target) == rtk_scope_of(speed))
            return store;
    }
    return NULL;
}

/* Under the reference, a body moves by its speed at one end of the frame, which is its mean speed
 * and half a frame's push. Other frames take their mean speed, and that same half. */
static bool use_mean_speed(const task *t, const rtk_store *store) {
    rtk_writer *w = t->writer;
    int sign;
    const rtk_node *step = rtk_step_of(store, &sign);
    if (!rtk_node_is(step, RTK_NODE_BINARY, "*"))
        return false;
    const rtk_node *speed = rtk_length_unit(w, step->first) ? step->last : step->first;
    const rtk_node *length = speed == step->first ? step->last : step->first;
    const rtk_store *push = find_push(t, speed);
    double unit = rtk_length_unit(w, length);
    if (!push || !unit)
        return false;
    rtk_product half = rtk_product_of(w, rtk_step_of(push, &sign), NULL);
    half.coefficient *= (push->whole->to < step->from ? -sign : sign) * w->rate / unit / 2;
    char change = half.coefficient < 0 ? '-' : '+';
    half.coefficient = fabs(half.coefficient);
    const char *code = RTK_SAY(w, "%s %c %s * (%s - %s)", rtk_source_of(w, speed), change,
                               rtk_write_product(w, half).code, rtk_source_of(w, length),
                               rtk_number(w, step->script->language, unit / w->rate).code);
    return !half.hidden && rtk_write_phrase(w, speed, (rtk_phrase){code, RTK_BINDS_SUM});
}

/* Where a length enters the function that the line is in. */
static bool clamp_length(const task *t, const rtk_store *unused) {
    (void)unused;
    rtk_writer *w = t->writer;
    const rtk_language *in = t->slip->script->language;
    const rtk_node *scope = rtk_scope_of(t->statement);
    rtk_length length = rtk_length_at(w, t->statement);
    if (!length.code || strchr(length.code, '(') || in->types_first)
        return false;
    const char *limit = rtk_number(w, in, LONGEST_FRAME * length.unit).code;
    for (size_t i = w->project->stores.count; i-- > 0;) {
        const rtk_store *store = &w->project->stores.items[i];
        if (rtk_store_sets(store) && strcmp(store->target->word, length.code) == 0 &&
            rtk_node_holds(rtk_scope_of(store->target), t->statement) &&
            rtk_length_unit(w, store->value)) {
            rtk_write_instead(
                w, store->value,
                RTK_SAY(w, "%s(%s, %s)", in->least, rtk_source_of(w, store->value), limit));
            return true;
        }
    }
    if (scope->parent)
        rtk_write_above(
            w, scope->last->first,
            RTK_SAY(w, "%s = %s(%s, %s)%s", length.code, in->least, length.code, limit, in->end));
    return scope->parent;
}

static bool read_tick_time(const task *t, const rtk_store *unused) {
    (void)unused;
    RTK_EACH_NODE (node, t->statement) {
        json_t *other = rtk_idiom_for(&t->writer->project->idioms, "tickTimes", node);
        if (other && is_on_line(t, node))
            rtk_write_instead(t->writer, node, json_string_value(other));
    }
    return true;
}

bool rtk_rewrite_line(rtk_writer *w, const rtk_slip *slip, rtk_wording wording) {
    const task *t =
        &(task){w, slip, slip->script ? rtk_statement_at(slip->script, slip->line) : NULL, wording};
    if (!t->statement)
        return false;
    switch (slip->fault) {
    case RTK_PER_FRAME_STEP:
        return rewrite_stores(t, as_motion) || attempt(t, pass_length, NULL);
    case RTK_APPROXIMATE_DECAY:
    case RTK_UNEVEN_SPEED:
        return rewrite_stores(t, as_motion);
    case RTK_DT_TWICE:
        return rewrite_stores(t, as_motion) || rewrite_stores(t, as_constant);
    case RTK_SCALED_IMPULSE:
        return rewrite_stores(t, as_constant);
    case RTK_DROPPED_REMAINDER:
        return rewrite_stores(t, as_timer) || restart_timer(t) ||
               rewrite_stores(t, as_rounded_motion);
    case RTK_INTEGRATION_ERROR:
        return rewrite_stores(t, use_mean_speed);
    case RTK_RANDOM_PER_FRAME:
        return attempt(t, scale_odds, NULL);
    case RTK_LONG_FRAME:
        return attempt(t, clamp_length, NULL);
    case RTK_TICK_READS_FRAME:
    case RTK_FINISH_READS_FRAME:
        return attempt(t, read_tick_time, NULL);
    default:
        return false;
    }
}
