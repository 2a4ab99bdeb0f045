/* Steps, factors and eases. */
#include "replay/mend/rewrite/lines.h"

#include <math.h>
#include <string.h>

typedef struct motion {
    rtk_writer *writer;
    const rtk_store *store;
    rtk_wording wording;
    double kept; /* The constant factor of the variable in its new value, as in `x * 0.9 + 4`. */
} motion;

const rtk_node *rtk_step_of(const rtk_store *store, int *sign) {
    bool in_place = rtk_node_is(store->whole, RTK_NODE_ASSIGN, "+= -=");
    if (!in_place && !(rtk_store_sets(store) && rtk_node_is(store->value, RTK_NODE_BINARY, "+ -") &&
                       rtk_nodes_match(store->value->first, store->target)))
        return NULL;
    *sign = *(in_place ? store->whole : store->value)->word == '+' ? 1 : -1;
    return in_place ? store->value : store->value->last;
}

/* A local that was worked out from a length is put right where it is made. */
static const rtk_node *origin_of(rtk_writer *w, const rtk_node *node) {
    const rtk_node *value = rtk_definition_of(w->project, rtk_node_bare(node));
    return value && !rtk_length_unit(w, node) && rtk_follows_length(w, value) ? value : node;
}

/* How the variable counts in a sum: 1, -1, or 0 if it is no term of it. */
static int sign_in(const motion *m, const rtk_node *node, bool follows_locals) {
    node = rtk_node_bare(node);
    if (rtk_nodes_match(node, m->store->target))
        return 1;
    if (rtk_node_is(node, RTK_NODE_BINARY, "+ -"))
        return sign_in(m, node->first, follows_locals) +
               (*node->word == '+' ? 1 : -1) * sign_in(m, node->last, follows_locals);
    const rtk_node *value = follows_locals ? rtk_definition_of(m->writer->project, node) : NULL;
    return value ? sign_in(m, value, false) : 0;
}

/* The one factor of a product that depends on the variable; or NULL. */
static const rtk_node *factor_with_variable(const motion *m, const rtk_node *node) {
    const rtk_node *inside = node->kind == RTK_NODE_GROUP ? node->first : node;
    if (rtk_node_is(inside, RTK_NODE_UNARY, "-"))
        return factor_with_variable(m, inside->first);
    if (!rtk_node_is(inside, RTK_NODE_BINARY, "* /"))
        return rtk_follows(m->writer, node, m->store->target) ? node : NULL;
    bool in_first = rtk_follows(m->writer, inside->first, m->store->target);
    bool in_last = rtk_follows(m->writer, inside->last, m->store->target);
    if (in_first == in_last || (in_last && *inside->word == '/'))
        return NULL;
    return factor_with_variable(m, in_first ? inside->first : inside->last);
}

static rtk_phrase times(rtk_writer *w, const char *left, rtk_phrase right) {
    return (rtk_phrase){
        right.code ? RTK_SAY(w, "%s * %s", left, rtk_bound(w, right, RTK_BINDS_UNARY)) : NULL,
        RTK_BINDS_PRODUCT};
}

/* `x -= x * share` reads better as a product. */
static bool write_decay(const motion *m, rtk_phrase kept) {
    const rtk_store *store = m->store;
    if (rtk_store_sets(store))
        return rtk_write_phrase(m->writer, store->value,
                                times(m->writer, rtk_source_of(m->writer, store->target), kept));
    rtk_write_over(m->writer, store->whole, store->target->to + 1, store->target->to + 1, "*=");
    return rtk_write_phrase(m->writer, store->value, kept);
}

/* A share of a gap that the step itself closes. No code if the term is none. */
static rtk_phrase kept_by(const motion *m, const rtk_node *term, int sign, const rtk_node **gap,
                          bool *is_negated) {
    *gap = factor_with_variable(m, term);
    if (!*gap)
        return (rtk_phrase){0};
    rtk_product share = rtk_product_of(m->writer, term, *gap);
    *is_negated = share.coefficient < 0;
    share.coefficient *= -sign * sign_in(m, *gap, true);
    return rtk_write_kept(m->writer, share);
}

static const rtk_node *unrounded(const motion *m, const rtk_node *term) {
    bool rounds = rtk_node_is(term, RTK_NODE_CALL, "int floor ceil round trunc") &&
                  rtk_child_count(term) == 2 && rtk_follows_length(m->writer, term);
    return rounds && m->wording == RTK_PLAIN ? term->last : term;
}

/* With x * k + b in each frame, x closes in on b / (1 - k). */
static rtk_phrase blend_of(const motion *m, rtk_product step) {
    rtk_writer *w = m->writer;
    step.coefficient /= 1 - m->kept;
    rtk_phrase kept = rtk_write_factor(w, (rtk_product){step.site, m->kept, .rest = ""});
    return times(w, rtk_write_product(w, step).code, rtk_write_share(w, kept));
}

static bool is_right(rtk_product step) {
    return step.lengths + step.hidden == 1 && !step.is_uneven;
}

static bool rewrite_term(const motion *m, const rtk_node *term, int sign) {
    rtk_writer *w = m->writer;
    term = origin_of(w, term);
    const rtk_node *sum = rtk_node_bare(term), *gap;
    if (rtk_node_is(sum, RTK_NODE_BINARY, "+ -") && rtk_follows_length(w, sum))
        return rewrite_term(m, sum->first, sign) &&
               rewrite_term(m, sum->last, *sum->word == '+' ? sign : -sign);
    bool is_negated;
    int ignored;
    rtk_phrase kept = kept_by(m, term, sign, &gap, &is_negated);
    if (kept.code && rtk_nodes_match(gap, m->store->target) &&
        term == rtk_step_of(m->store, &ignored))
        return write_decay(m, kept);
    if (kept.code)
        return rtk_write_phrase(
            w, term,
            times(w, RTK_SAY(w, "%s%s", is_negated ? "-" : "", rtk_source_of(w, gap)),
                  rtk_write_share(w, kept)));
    const rtk_node *amount = unrounded(m, term);
    rtk_product step = rtk_product_of(w, amount, NULL);
    if (is_right(step))
        return amount == term || rtk_write_phrase(w, term, rtk_phrase_of(w, amount));
    return rtk_write_phrase(w, term, m->kept < 1 ? blend_of(m, step) : rtk_write_step(w, step));
}

static bool rewrite_factor(rtk_writer *w, const rtk_node *factor) {
    factor = origin_of(w, factor);
    return rtk_write_phrase(w, factor, rtk_write_factor(w, rtk_product_of(w, factor, NULL)));
}

static bool rewrite_value(motion *m, const rtk_node *value);

static bool rewrite_call(motion *m, const rtk_node *call) {
    rtk_writer *w = m->writer;
    if (rtk_has_part(call->word, "lerp") || rtk_has_part(call->word, "interp") ||
        rtk_is_one_of(call->word, "mix Linear")) {
        const rtk_node *share = origin_of(w, call->last);
        return rtk_write_phrase(
            w, share, rtk_write_share(w, rtk_write_kept(w, rtk_product_of(w, share, NULL))));
    }
    if (rtk_has_part(call->word, "toward") || rtk_is_one_of(call->word, "approach rotated"))
        return rewrite_term(m, call->last, 1);
    RTK_EACH_CHILD (part, call) {
        if (rtk_find_match(part, m->store->target))
            return rewrite_value(m, part);
    }
    return false;
}

/* The value has the variable in it. What clamps or wraps it stays. */
static bool rewrite_value(motion *m, const rtk_node *value) {
    value = rtk_node_bare(value);
    if (rtk_nodes_match(value, m->store->target))
        return true;
    if (value->kind == RTK_NODE_CALL)
        return rewrite_call(m, value);
    if (value->kind == RTK_NODE_MEMBER)
        return rewrite_value(m, value->first);
    if (!rtk_node_is(value, RTK_NODE_BINARY, "+ - * / %"))
        return false;
    bool in_first = rtk_find_match(value->first, m->store->target);
    const rtk_node *base = in_first ? value->first : value->last;
    const rtk_node *other = in_first ? value->last : value->first;
    if ((!in_first && !rtk_is_one_of(value->word, "+ *")) || !rewrite_value(m, base))
        return false;
    if (rtk_is_one_of(value->word, "+ - %"))
        return *value->word == '%' || rewrite_term(m, other, *value->word == '+' ? 1 : -1);
    double factor;
    if (*value->word == '*' && rtk_literal_value(other, &factor))
        m->kept *= factor;
    return rewrite_factor(m->writer, other);
}

/* C's `int x`, or GDScript's `var x: int`. A field or a prototype's parameter is another `x`. */
static bool is_declared_whole(const rtk_node *name) {
    if (name->kind != RTK_NODE_NAME || !name->script->language->divides_wholly ||
        rtk_node_around(name, RTK_NODE_CLASS) || rtk_node_around(name, RTK_NODE_CALL))
        return false;
    return rtk_is_one_of(name->from[-1].word, "int long short unsigned") ||
           (strcmp(name->to[1].word, ":") == 0 && strcmp(name->to[2].word, "int") == 0);
}

/* It is compared for equality, picks an item or a case, or has its remainder tested. */
static bool is_used_as_whole(const rtk_node *use) {
    bool is_remainder = false;
    while (use->parent->kind == RTK_NODE_GROUP ||
           rtk_node_is(use->parent, RTK_NODE_BINARY, "+ - * // %")) {
        use = use->parent;
        is_remainder |= rtk_node_is(use, RTK_NODE_BINARY, "%");
    }
    const rtk_node *user = use->parent;
    bool is_test = user->kind == RTK_NODE_IF || rtk_node_is(user, RTK_NODE_UNARY, "not !") ||
                   rtk_node_is(user, RTK_NODE_BINARY, "and or && || ? if");
    return (is_remainder && is_test) || rtk_node_is(user, RTK_NODE_BINARY, "== != ~= === !== &") ||
           rtk_node_is(user, RTK_NODE_CALL, "range") ||
           (user->kind == RTK_NODE_INDEX && user->first != use) ||
           (user->kind == RTK_NODE_STATEMENT && rtk_is_one_of(user->from->word, "switch match"));
}

/* A use that a fraction would break; or NULL. Another file's `x` is seldom this one, so other files
 * are searched only for a count. */
static const rtk_node *find_whole_use(const rtk_project *project, const rtk_store *store) {
    const rtk_node *target = store->target;
    int sign;
    double step;
    bool counts =
        !store->value || (rtk_literal_value(rtk_step_of(store, &sign), &step) && step == 1);
    for (size_t i = 0; i < project->scripts.count; i++) {
        const rtk_script *script = project->scripts.items[i];
        if (script != target->script && !counts)
            continue;
        RTK_EACH_NODE (node, script->root) {
            bool is_it = target->kind == RTK_NODE_INDEX
                             ? rtk_nodes_match(node, target)
                             : rtk_node_is(node, target->kind, target->word);
            if (is_it && (is_used_as_whole(node) ||
                          (is_declared_whole(node) && rtk_node_holds(rtk_scope_of(node), target))))
                return node;
        }
    }
    return NULL;
}

static bool holds_whole_numbers(const rtk_project *project, const rtk_node *target) {
    if (rtk_idiom_for(&project->idioms, "wholeNumbers", target))
        return true;
    for (size_t i = 0; target->kind == RTK_NODE_MEMBER && i < project->stores.count; i++) {
        const rtk_store *store = &project->stores.items[i];
        if (store->value && strcmp(store->target->word, target->first->word) == 0 &&
            rtk_idiom_for(&project->idioms, "wholeNumbers", store->value))
            return true;
    }
    return false;
}

/* The fraction is kept beside the whole number, which other code may still set as it likes. One
 * variable serves one object, so it must be `self` or have a name of its own. */
static bool carry_fraction(const motion *m) {
    rtk_writer *w = m->writer;
    const rtk_node *target = m->store->target, *statement = m->store->whole->parent;
    const rtk_node *function = rtk_node_around(statement, RTK_NODE_FUNCTION);
    int sign;
    const rtk_node *step = rtk_step_of(m->store, &sign);
    bool is_own = strcmp(target->from->word, "self") == 0;
    if (!step || !rtk_has_own_lines(statement, statement) || (function && !is_own) ||
        rtk_node_is(rtk_node_around(statement, RTK_NODE_LOOP), RTK_NODE_LOOP, "for"))
        return false;
    rtk_phrase amount = rtk_write_step(w, rtk_product_of(w, unrounded(m, step), NULL));
    if (!amount.code)
        return false;
    const char *name = RTK_SAY(w, "%s%s%s_fraction", is_own ? "" : target->from->word,
                               is_own ? "" : "_", target->word);
    rtk_kept kept = rtk_keep(w, statement, rtk_free_name(w, target->script, name), "0.5");
    const char *whole = rtk_free_name(w, target->script, "pixels");
    if (*kept.declaration)
        rtk_write_above(w, rtk_home_of(statement), kept.declaration + 1);
    rtk_write_above(w, statement,
                    RTK_FORM(w, rtk_idiom_text(&w->project->idioms, "carry"), "whole", whole,
                             "fraction", kept.name, "step", amount.code));
    rtk_write_instead(w, step, whole);
    return true;
}

bool rtk_rewrite_motion(rtk_writer *w, const rtk_store *store, rtk_wording wording) {
    motion m = {w, store, wording, .kept = 1};
    const rtk_node *whole = store->whole;
    const rtk_node *use = find_whole_use(w->project, store);
    if (use)
        return rtk_blocked_by(w, use, "needs it to be a whole number");
    if (holds_whole_numbers(w->project, store->target))
        return carry_fraction(&m);
    if (!store->value) {
        rtk_phrase step = rtk_write_step(w, (rtk_product){whole, 1, .rest = ""});
        if (step.code && whole->parent->kind == RTK_NODE_STATEMENT)
            rtk_write_instead(
                w, whole,
                RTK_SAY(w, "%s %c= %s", rtk_source_of(w, store->target), *whole->word, step.code));
        return step.code && whole->parent->kind == RTK_NODE_STATEMENT;
    }
    if (rtk_is_one_of(whole->word, "+= -="))
        return rewrite_term(&m, store->value, *whole->word == '+' ? 1 : -1);
    if (rtk_is_one_of(whole->word, "*= /="))
        return rewrite_factor(w, store->value);
    return rtk_store_sets(store) && rtk_find_match(store->value, store->target) &&
           rewrite_value(&m, store->value);
}
