#include "replay/diagnose/judge/order.h"

#include "replay/diagnose/judge/limits.h"

enum { SHORTEST, SHORT, USUAL, LONG, MOST_INPUTS = 24, MOST_CALLS = 8 };

const rtk_time rtk_order_lengths[RTK_ORDER_FRAMES] = {RTK_MILLISECOND, 4 * RTK_MILLISECOND,
                                                      16 * RTK_MILLISECOND, 32 * RTK_MILLISECOND};

/* How a value goes with the frame's length h. */
typedef enum order {
    UNKNOWN,
    SAME,    /* Not at all: it is state. */
    LENGTH,  /* It is h, in a unit of time or in frames at 60 FPS. */
    SCALED,  /* In proportion to h. */
    CURVED,  /* It goes smoothly to 0 or 1 with h, as a share for one frame does. */
    FLOORED, /* In proportion to h, but never less than some amount, */
    CAPPED,  /* or never more. */
    MIXED
} order;

typedef struct input {
    const rtk_local *local;
    const rtk_local *last_set[RTK_ORDER_FRAMES]; /* In each take; or NULL. */
    double values[RTK_ORDER_FRAMES];
    order order;
} input;

typedef struct walk {
    const rtk_inspection *in;
    const rtk_write *writes[RTK_ORDER_FRAMES]; /* The faulty one in each take; or NULL. */
    int main;                                  /* A take that has it. */
    rtk_place_of_fault at;
    input inputs[MOST_INPUTS]; /* Of that line: what it reads, and what its callees work out. */
    size_t count;
} walk;

static size_t function_of(const rtk_inspection *in, size_t site) {
    size_t function = rtk_map_get(&in->function_by_line, site);
    return function == RTK_NOT_FOUND ? site : function;
}

/* An argument is the doing of the line that passed it. */
static size_t source_of(const rtk_local *local) {
    return local->argument ? local->caller : local->site;
}

static bool scales(const double v[RTK_ORDER_FRAMES], int from, double slack) {
    double ratio = (double)rtk_order_lengths[from + 1] / (double)rtk_order_lengths[from];
    return v[from] != 0 && rtk_is_near(v[from + 1] / v[from], ratio, slack);
}

static order order_of(const double v[RTK_ORDER_FRAMES]) {
    const double less_one[RTK_ORDER_FRAMES] = {v[0] - 1, v[1] - 1, v[2] - 1, v[3] - 1};
    if (isnan(v[SHORTEST] + v[SHORT] + v[USUAL] + v[LONG]))
        return UNKNOWN;
    if (v[SHORTEST] == v[SHORT] && v[SHORT] == v[USUAL] && v[USUAL] == v[LONG])
        return SAME;
    /* What it does in frames shorter than any real one is no fault. */
    if (scales(v, SHORT, RTK_EXACT_SLACK) && scales(v, USUAL, RTK_EXACT_SLACK))
        return rtk_is_time_unit(v[USUAL] / 0.016) ||
                       rtk_is_near(v[USUAL], 0.016 * 60, RTK_EXACT_SLACK)
                   ? LENGTH
                   : SCALED;
    if (rtk_is_near(v[SHORTEST], v[SHORT], RTK_FLOAT_SLACK) && v[SHORT] != 0 &&
        v[LONG] / v[USUAL] > 1 + 2 * RTK_RATIO_SLACK && v[LONG] / v[USUAL] < 2 + RTK_EXACT_SLACK)
        return FLOORED;
    if (scales(v, SHORTEST, RTK_STRAIGHT_SLACK) && v[LONG] / v[SHORT] < 8 &&
        (scales(v, SHORT, RTK_STRAIGHT_SLACK) ? v[LONG] / v[USUAL] >= 1
                                              : rtk_is_near(v[LONG], v[USUAL], RTK_FLOAT_SLACK)))
        return CAPPED;
    return scales(v, SHORTEST, RTK_ERROR_SHARE) || scales(less_one, SHORTEST, RTK_ERROR_SHARE)
               ? CURVED
               : MIXED;
}

/* How many locals come before the write, or all of them. */
static size_t locals_before(const walk *w, int length) {
    const rtk_take *take = w->in->takes[length];
    size_t count = take->locals.count;
    while (w->writes[length] && count > 0 &&
           take->locals.items[count - 1].writes_before >
               (size_t)(w->writes[length] - take->writes.items))
        count--;
    return count;
}

static bool is_same_variable(const walk *w, const rtk_local *a, const rtk_local *b) {
    return a->name == b->name && a->member == b->member && a->caller == b->caller &&
           function_of(w->in, a->site) == function_of(w->in, b->site);
}

/* Its last value before the write; or with `at_its_line`, the last that this line gave it. */
static input follow(const walk *w, const rtk_local *local, bool at_its_line) {
    input found = {.local = local};
    for (int length = 0; length < RTK_ORDER_FRAMES; length++) {
        const rtk_local *locals = w->in->takes[length]->locals.items;
        size_t i = locals_before(w, length);
        while (i > 0 && !(is_same_variable(w, &locals[i - 1], local) &&
                          (!at_its_line || locals[i - 1].site == local->site)))
            i--;
        found.last_set[length] = i ? &locals[i - 1] : NULL;
        found.values[length] = i ? locals[i - 1].value : NAN;
    }
    found.order = order_of(found.values);
    return found;
}

static bool is_callees(const walk *w, const input *one) {
    return one->local->caller == w->at.site;
}

/* A variable of no function, such as a script's own, may have been set anywhere. */
static bool is_read(const walk *w, const rtk_local *local) {
    bool in_scope = local->caller == RTK_NO_SITE || local->caller == w->at.caller;
    return in_scope && w->in->mentions(w->in->user, w->at.site, local->name);
}

static void gather_inputs(walk *w) {
    const rtk_local *locals = w->in->takes[w->main]->locals.items;
    w->count = 0;
    for (size_t i = locals_before(w, w->main); i-- > 0 && w->count < MOST_INPUTS;) {
        bool of_callee = locals[i].caller == w->at.site, known = false;
        for (size_t n = 0; n < w->count; n++)
            known |= w->inputs[n].local->name == locals[i].name &&
                     w->inputs[n].local->member == locals[i].member &&
                     is_callees(w, &w->inputs[n]) == of_callee;
        if (!known && (of_callee || is_read(w, &locals[i])))
            w->inputs[w->count++] = follow(w, &locals[i], false);
    }
}

static size_t caller_of(const walk *w, size_t site) {
    const rtk_local *locals = w->in->takes[w->main]->locals.items;
    size_t function = function_of(w->in, site);
    for (size_t i = locals_before(w, w->main); i-- > 0;) {
        if (function_of(w->in, locals[i].site) == function)
            return locals[i].caller;
    }
    return RTK_NO_SITE;
}

static void move_to(walk *w, const rtk_local *local) {
    w->at.site = source_of(local);
    w->at.caller = local->argument ? caller_of(w, local->caller) : local->caller;
}

/* Whether the write adds that variable. A field of whole numbers may round it, which is not the
 * fault if the variable is the same in any frame. */
static bool adds_just(const rtk_write *write, const input *one, int length) {
    double step = fabs(rtk_write_change(write)), amount = fabs(one->values[length]);
    return rtk_is_near(step, amount, RTK_FLOAT_SLACK) ||
           (one->order == SAME && step == floor(step) && fabs(step - amount) < 1);
}

/* A line that stores a variable, or adds what any of several callers gives it, decides nothing.
 * One that adds just the frame's length has a speed of 1. */
static bool only_passes_on(const walk *w, const input *one) {
    const rtk_local *local = one->local;
    bool stores = true, adds = local->argument && one->order != LENGTH;
    for (int length = 0; length < RTK_ORDER_FRAMES; length++) {
        const rtk_write *write = w->writes[length];
        stores &= !write ||
                  (write->after.kind == RTK_NUMBER && write->after.number == one->values[length]);
        adds &= !write || adds_just(write, one, length);
    }
    return !is_callees(w, one) && source_of(local) != w->at.site &&
           (!local->argument || local->caller != RTK_NO_SITE) &&
           (stores ||
            (adds && (local->member != RTK_NO_SITE || w->in->is_helper(w->in->user, local))));
}

static void pass_helpers(walk *w) {
    gather_inputs(w);
    for (size_t i = 0, moves = 0; i < w->count && moves < MOST_CALLS; i++) {
        if (!only_passes_on(w, &w->inputs[i]))
            continue;
        move_to(w, w->inputs[i].local);
        gather_inputs(w);
        moves++;
        i = SIZE_MAX;
    }
}

static double dependence_of(const input *one) {
    rtk_range range = {INFINITY, -INFINITY};
    for (int length = 0; length < RTK_ORDER_FRAMES; length++)
        range = (rtk_range){fmin(range.low, one->values[length]),
                            fmax(range.high, one->values[length])};
    return (range.high - range.low) / fmax(fabs(range.low), fabs(range.high));
}

static bool depends_on_length(const input *one) {
    return one->order == MIXED && dependence_of(one) > RTK_DEPENDS_SHARE;
}

static bool follows_length(const input *one) {
    return one->order == LENGTH || one->order == SCALED || one->order == CURVED;
}

static bool is_in_proportion(const double a[RTK_ORDER_FRAMES], const double b[RTK_ORDER_FRAMES]) {
    bool same = a[LONG] != 0;
    for (int length = 0; length < LONG; length++)
        same &= rtk_is_near(a[length] / a[LONG], b[length] / b[LONG], RTK_EXACT_SLACK);
    return same;
}

/* A line may spoil a variable in some frames only, and leave it as it was in the others. */
static const rtk_local *spoiler_of(const walk *w, const input *one) {
    for (int length = 0; length < RTK_ORDER_FRAMES; length++) {
        const rtk_local *local = one->last_set[length];
        input own = local ? follow(w, local, true) : (input){.order = SAME};
        if (own.order != SAME && !follows_length(&own))
            return local;
    }
    return one->local;
}

/* Goes back through the lines that only scale what another has bent. False if there are none. */
static bool pass_bent_inputs(walk *w, const double steps[RTK_ORDER_FRAMES]) {
    size_t moves = 0;
    for (size_t i = 0; i < w->count && moves < MOST_CALLS; i++) {
        const input *one = &w->inputs[i];
        if (!depends_on_length(one) || is_callees(w, one) ||
            !is_in_proportion(one->values, steps) || w->in->is_state(w->in->user, one->local->name))
            continue;
        const rtk_local *local = spoiler_of(w, one);
        if (source_of(local) == w->at.site || source_of(local) == RTK_NO_SITE)
            continue;
        move_to(w, local);
        gather_inputs(w);
        moves++;
        i = SIZE_MAX;
    }
    return moves > 0;
}

/* A clamped step is blamed on the frame's first variable that is clamped in proportion to it. */
static bool blame_clamp(walk *w, const double steps[RTK_ORDER_FRAMES], rtk_culprit *culprit) {
    order shape = order_of(steps);
    if (shape != FLOORED && shape != CAPPED)
        return false;
    int bent = shape == FLOORED ? SHORTEST : LONG;
    const rtk_take *take = w->in->takes[bent];
    bool explained = true;
    for (size_t i = 0; i < w->count; i++)
        explained &= !depends_on_length(&w->inputs[i]);
    for (size_t i = 0; i < locals_before(w, bent); i++) {
        const rtk_local *local = &take->locals.items[i];
        bool as_bent = rtk_is_time_unit(local->value / rtk_seconds(rtk_order_lengths[bent]));
        input one = as_bent ? (input){.order = UNKNOWN} : follow(w, local, false);
        if (one.order == shape && is_in_proportion(one.values, steps)) {
            move_to(w, local);
            explained = true;
            break;
        }
    }
    int straight = shape == FLOORED ? LONG : SHORTEST;
    return explained &&
           rtk_convict(culprit, RTK_UNEVEN_SPEED, shape == FLOORED ? RTK_FORM_FLOOR : RTK_FORM_CAP,
                       culprit->write, "A frame of %.0f ms counts as one of %.3g ms.",
                       1000 * rtk_seconds(rtk_order_lengths[bent]),
                       1000 * rtk_seconds(rtk_order_lengths[straight]) * steps[bent] /
                           steps[straight]);
}

/* A flat amount comes off each frame's slice. If the slice goes to a callee, it is taken there. */
static bool blame_flat(walk *w, const double steps[RTK_ORDER_FRAMES], bool moved,
                       rtk_culprit *culprit) {
    double flat = 2 * steps[USUAL] - steps[LONG];
    bool is_straight = rtk_is_near(steps[SHORT], flat + (steps[USUAL] - flat) / 4, RTK_EXACT_SLACK);
    bool is_cut_off = steps[SHORT] == 0 && flat / steps[LONG] < -RTK_WARNING_SHARE;
    if (!(is_cut_off || (moved && is_straight)))
        return false;
    bool explained = steps[USUAL] != 0;
    for (const input *one = w->inputs; one < w->inputs + w->count; one++) {
        size_t site = is_callees(w, one) && one->local->argument && one->order == SCALED
                          ? w->in->last_mention(w->in->user, one->local->site, one->local->name)
                          : RTK_NO_SITE;
        if (site != RTK_NO_SITE) {
            w->at = (rtk_place_of_fault){site, w->at.site, true};
            explained = true;
            break;
        }
    }
    return explained &&
           rtk_convict(culprit, is_cut_off ? RTK_UNEVEN_SPEED : culprit->fault, RTK_FORM_FLAT,
                       culprit->write,
                       "It changes each frame's amount by a flat %.3g, however long the frame is.",
                       flat);
}

/* The line is scaled by the frame already, and reads a variable that is scaled by it too. */
static bool blame_extra_dt(walk *w, rtk_culprit *culprit) {
    const input *scaled = NULL;
    size_t lengths = 0, others = 0;
    for (const input *one = w->inputs; one < w->inputs + w->count; one++) {
        if (is_callees(w, one))
            continue;
        lengths += one->order == LENGTH;
        others += follows_length(one);
        scaled = one->order == SCALED ? one : scaled;
    }
    bool eases = culprit->fault != RTK_DT_TWICE || culprit->form == RTK_FORM_SHARE;
    if (!scaled || others < 2 || (lengths && !eases))
        return false;
    move_to(w, scaled->local);
    bool proven = culprit->proven;
    rtk_convict(culprit, RTK_DT_TWICE, RTK_FORM_EXTRA_DT, culprit->write,
                "It gives %.4g in a frame of 16 ms and %.4g in one of 32 ms, and that is "
                "scaled by the frame's length again.",
                scaled->values[USUAL], scaled->values[LONG]);
    culprit->proven = proven;
    return true;
}

static void convict_input(rtk_culprit *culprit, const double values[RTK_ORDER_FRAMES]) {
    rtk_convict(
        culprit, culprit->fault, RTK_FORM_INPUT, culprit->write,
        "From one state, that comes to %.4g in a frame of 4 ms, and to %.4g in one of 32 ms.",
        values[SHORT], values[LONG]);
    culprit->proven = false;
}

static void blame_input(walk *w, rtk_culprit *culprit) {
    const input *worst = NULL;
    for (const input *one = w->inputs; one < w->inputs + w->count; one++) {
        if (depends_on_length(one) && !w->in->is_state(w->in->user, one->local->name) &&
            !(one->local->argument && is_callees(w, one)) &&
            (!worst || dependence_of(one) > dependence_of(worst)))
            worst = one;
    }
    if (!worst)
        return;
    move_to(w, spoiler_of(w, worst));
    convict_input(culprit, worst->values);
}

rtk_place_of_fault rtk_walk_back(const rtk_inspection *inspection, rtk_culprit *culprit,
                                 double share) {
    const rtk_write *like = culprit->write;
    walk w = {inspection, .main = -1, .at = {like->site, like->caller, false}};
    double steps[RTK_ORDER_FRAMES];
    for (int length = 0; length < RTK_ORDER_FRAMES; length++) {
        RTK_EACH_LIKE(write, inspection->takes[length], like) {
            if (!w.writes[length])
                w.writes[length] = write, w.main = length;
        }
        steps[length] = rtk_line_step(inspection->takes[length], like, 1);
    }
    if (w.main < 0)
        return w.at;
    pass_helpers(&w);
    for (size_t i = 0; i < w.count; i++)
        w.at.reads_length |=
            !is_callees(&w, &w.inputs[i]) &&
            rtk_is_time_unit(w.inputs[i].values[USUAL] / rtk_seconds(rtk_order_lengths[USUAL]));
    bool vague = culprit->fault == RTK_UNEVEN_SPEED || culprit->fault == RTK_MISTIMED_EVENT ||
                 culprit->fault == RTK_UNKNOWN_FAULT;
    bool large = vague || (culprit->fault == RTK_INTEGRATION_ERROR && share > RTK_CONSTANT_SHARE);
    bool may_be_bent =
        vague || (culprit->fault == RTK_PER_FRAME_STEP && culprit->form != RTK_FORM_SHARE);
    if (may_be_bent && blame_clamp(&w, steps, culprit))
        return w.at;
    bool moved = (may_be_bent || culprit->form == RTK_FORM_ROUNDING) && pass_bent_inputs(&w, steps);
    if ((may_be_bent && blame_flat(&w, steps, moved, culprit)) || moved) {
        if (vague && culprit->form != RTK_FORM_FLAT)
            convict_input(culprit, steps);
        return w.at;
    }
    if (!((large || culprit->fault == RTK_DT_TWICE) && blame_extra_dt(&w, culprit)) && vague)
        blame_input(&w, culprit);
    return w.at;
}

size_t rtk_owner_of_roll(const rtk_inspection *inspection, const rtk_roll *roll,
                         const rtk_write *outcome) {
    size_t function = function_of(inspection, roll->site);
    if (roll->caller == RTK_NO_SITE ||
        (outcome && function_of(inspection, outcome->site) == function))
        return roll->site;
    const rtk_take *take = inspection->takes[USUAL];
    bool is_helper = false;
    for (size_t i = 0; i < take->rolled.count; i++)
        is_helper |= take->rolled.items[i].site == roll->site &&
                     take->rolled.items[i].caller != roll->caller;
    for (size_t i = 0; i < take->locals.count; i++)
        is_helper |= take->locals.items[i].site == function && take->locals.items[i].argument &&
                     inspection->mentions(inspection->user, roll->site, take->locals.items[i].name);
    bool caller_decides = outcome && outcome->site == roll->caller;
    return is_helper || caller_decides ? roll->caller : roll->site;
}
