/* Timers that forget how far a frame overshot. */
#include "replay/mend/rewrite/lines.h"

#include <math.h>
#include <string.h>

typedef struct timer {
    rtk_writer *writer;
    const rtk_store *store;  /* What starts it again. */
    const rtk_node *counter; /* The statement that makes it run; or NULL. */
    const rtk_node *guard;   /* The `if` that fires it, */
    const rtk_node *test;    /* and the comparison there that reads it. */
    const rtk_node *period;
    double unit;
    int direction; /* 1 if it counts up and -1 if down; 0 if it holds a time. */
} timer;

static bool find_guard(timer *t) {
    for (t->guard = t->store->whole; (t->guard = rtk_node_around(t->guard, RTK_NODE_IF));) {
        RTK_EACH_NODE (test, t->guard->first) {
            t->test = test;
            if (rtk_node_is(test, RTK_NODE_BINARY, "< > <= >=") &&
                rtk_find_match(test, t->store->target))
                return true;
        }
    }
    return false;
}

/* From the store that makes it run: by a length, or by one in each frame. */
static void find_direction(timer *t) {
    const rtk_project *project = t->writer->project;
    for (size_t i = 0; !t->direction && i < project->stores.count; i++) {
        const rtk_store *other = &project->stores.items[i];
        if (other->whole == t->store->whole || other->target->script != t->guard->script ||
            !rtk_nodes_match(other->target, t->store->target))
            continue;
        int sign = *other->whole->word == '+' ? 1 : -1;
        double amount = 1;
        const rtk_node *step = rtk_step_of(other, &sign);
        bool counts = !other->value || (rtk_literal_value(step, &amount) && amount == 1);
        t->unit = counts ? t->writer->rate : step ? rtk_length_unit(t->writer, step) : 0;
        t->direction = t->unit ? sign : 0;
        t->counter = t->unit ? rtk_statement_of(other->whole) : NULL;
    }
}

static bool find_period(timer *t) {
    const rtk_node *value = rtk_node_bare(t->store->value), *test = t->test;
    const rtk_node *limit =
        rtk_find_match(test->first, t->store->target) ? test->last : test->first;
    double start;
    find_direction(t);
    if (t->direction > 0)
        t->period = rtk_literal_value(value, &start) && start == 0 ? limit : NULL;
    else if (t->direction < 0)
        t->period = rtk_literal_value(limit, &start) && start == 0 ? value : NULL;
    else if ((t->unit = rtk_clock_unit(t->writer, value)))
        t->period = rtk_clock_unit(t->writer, limit) ? NULL : limit;
    else if (rtk_node_is(value, RTK_NODE_BINARY, "+") &&
             (t->unit = rtk_clock_unit(t->writer, value->first)))
        t->period = value->last;
    return t->period;
}

/* The timer always took a whole number of frames, and that is the period that players know. */
static rtk_phrase true_period(const timer *t, double measured, rtk_wording wording) {
    rtk_writer *w = t->writer;
    const rtk_language *in = t->guard->script->language;
    double period;
    if (rtk_literal_value(t->period, &period)) {
        double frames = ceil(period / t->unit * w->rate - 1e-6);
        /* One that ends just with a frame may take another, as rounding has it. */
        if (fabs(measured * w->rate - frames - 0.5) < 0.6)
            frames = wording == RTK_PLAIN ? round(measured * w->rate) : measured * w->rate;
        double exact = frames * t->unit / w->rate;
        if (fabs(exact - period) > 1e-9)
            return rtk_number(w, in, exact);
    } else if (wording == RTK_EXACT) {
        const char *rate = rtk_bound(w, rtk_number(w, in, w->rate / t->unit), RTK_BINDS_WHOLE);
        rtk_write_maths_import(w, t->guard->script);
        return (rtk_phrase){RTK_SAY(w, "%s(%s * %s) / %s", in->ceiling,
                                    rtk_bound(w, rtk_phrase_of(w, t->period), RTK_BINDS_PRODUCT),
                                    rate, rate),
                            RTK_BINDS_PRODUCT};
    }
    return rtk_phrase_of(w, t->period);
}

/* Otherwise it may run on unheeded, as a gun's does until a key is held, and save up firings. */
static bool fires_when_due(const timer *t) {
    const rtk_node *block = t->guard->parent;
    if (rtk_node_bare(t->guard->first) != t->test || block->kind != RTK_NODE_BLOCK || !t->counter ||
        !rtk_node_holds(block, t->counter))
        return false;
    RTK_EACH_NODE (node, block) {
        if (node->kind == RTK_NODE_JUMP && t->counter->to < node->from && node->to < t->guard->from)
            return false;
    }
    return true;
}

/* A period that may come to 0 would never let a loop end. */
static bool is_always_positive(const timer *t, const rtk_node *period) {
    double value;
    return rtk_constant_value(t->writer->project, period, &value) && value > 0;
}

static bool may_repeat(const timer *t) {
    const rtk_node *block = t->guard->last;
    RTK_EACH_NODE (node, block) {
        if (node->kind == RTK_NODE_JUMP)
            return false;
    }
    return fires_when_due(t) && strcmp(t->guard->word, "if") == 0 &&
           rtk_child_count(t->guard) == 2 && rtk_statement_of(t->store->whole)->parent == block &&
           strcmp(t->guard->from[-1].word, "else") != 0;
}

static void make_loop(const timer *t) {
    const rtk_token *then = t->guard->first->to + 1;
    rtk_write_over(t->writer, t->guard, t->guard->from, t->guard->from, "while");
    if (strcmp(then->word, "then") == 0)
        rtk_write_over(t->writer, t->guard, then, then, "do");
}

/* A timer that may have run on unheeded keeps no more than one frame's worth. */
static const char *bounded(const timer *t, const char *moved, const char *period) {
    rtk_writer *w = t->writer;
    const rtk_language *in = t->guard->script->language;
    rtk_phrase frame = rtk_write_step(w, (rtk_product){t->test, t->unit / w->rate, .rest = ""});
    if (!frame.code)
        return NULL;
    if (in->types_first)
        rtk_write_maths_import(w, t->guard->script);
    if (t->direction > 0)
        return RTK_SAY(w, "%s(%s, %s)", in->least, moved, frame.code);
    return RTK_SAY(w, "%s(%s, %s - %s)", in->most, moved,
                   t->direction ? period : rtk_source_of(w, t->store->value), frame.code);
}

bool rtk_rewrite_timer(rtk_writer *w, const rtk_store *store, double measured,
                       rtk_wording wording) {
    timer t = {w, .store = store};
    int sign;
    if (!store->value || !find_guard(&t))
        return false;
    const rtk_node *taken = rtk_step_of(store, &sign);
    if (taken) { /* It keeps its remainder, but fires once in a frame that owes more. */
        find_direction(&t);
        bool repeats = t.direction == -sign && is_always_positive(&t, taken) && may_repeat(&t);
        if (repeats)
            make_loop(&t);
        return repeats;
    }
    if (!rtk_store_sets(store) || !find_period(&t))
        return false;
    const char *name = rtk_source_of(w, store->target);
    const char *period = rtk_bound(w, true_period(&t, measured, wording), RTK_BINDS_PRODUCT);
    char change = t.direction > 0 ? '-' : '+';
    const char *moved = RTK_SAY(w, "%s %c %s", name, change, period);
    double constant;
    bool is_constant = rtk_literal_value(t.period, &constant) && constant > 0;
    if (!fires_when_due(&t)) {
        moved = bounded(&t, moved, period);
        return rtk_write_phrase(w, store->value, (rtk_phrase){moved, RTK_BINDS_WHOLE});
    }
    if (is_constant && t.direction > 0 && strcmp(period, rtk_source_of(w, t.period)) != 0)
        rtk_write_instead(w, t.period, period);
    if (is_always_positive(&t, t.period) && may_repeat(&t))
        make_loop(&t);
    if (store->whole->first == store->target && t.guard->script->language->adds_in_place)
        rtk_write_instead(w, store->whole, RTK_SAY(w, "%s %c= %s", name, change, period));
    else
        rtk_write_instead(w, store->value, moved);
    return true;
}
