#include "replay/mend/rewrite/arithmetic.h"

#include "replay/mend/rewrite/supply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEFINITIONS = 3, LARGEST_DIVISOR = 3600 };

const char *rtk_bound(rtk_writer *w, rtk_phrase phrase, rtk_binding binding) {
    return phrase.binding < binding ? RTK_SAY(w, "(%s)", phrase.code) : phrase.code;
}

rtk_phrase rtk_phrase_of(rtk_writer *w, const rtk_node *node) {
    return (rtk_phrase){rtk_source_of(w, node), rtk_node_binding(node)};
}

bool rtk_write_phrase(rtk_writer *w, const rtk_node *node, rtk_phrase phrase) {
    const rtk_node *outer = node->parent;
    if (!phrase.code)
        return false;
    bool is_operand = outer->kind == RTK_NODE_BINARY || outer->kind == RTK_NODE_UNARY;
    rtk_binding binding = is_operand ? rtk_node_binding(outer) + (outer->first != node)
                          : outer->kind == RTK_NODE_MEMBER ? RTK_BINDS_WHOLE
                                                           : RTK_BINDS_NOT;
    rtk_write_instead(w, node, rtk_bound(w, phrase, binding));
    return true;
}

static bool is_near(double a, double b) {
    return fabs(a - b) <= 1e-9 * fabs(b);
}

static bool is_short(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return is_near(strtod(digits, NULL), number);
}

/* The least whole number that makes `number` whole; or 0. */
static int divisor_of(double number) {
    for (int divisor = 1; divisor <= LARGEST_DIVISOR; divisor++) {
        if (is_near(round(number * divisor), number * divisor))
            return divisor;
    }
    return 0;
}

static const char *point_of(const rtk_language *in) {
    return in->divides_wholly ? ".0" : "";
}

rtk_phrase rtk_number(rtk_writer *w, const rtk_language *in, double number) {
    int divisor = is_short(number) ? 0 : divisor_of(number);
    if (divisor)
        return (rtk_phrase){RTK_SAY(w, "%.0f%s / %d", number * divisor, point_of(in), divisor),
                            RTK_BINDS_PRODUCT};
    return (rtk_phrase){RTK_SAY(w, "%.7g", number), number < 0 ? RTK_BINDS_UNARY : RTK_BINDS_WHOLE};
}

static double apply_function(const char *name, double a, double b) {
    return rtk_is_one_of(name, "min minf fmin")   ? fmin(a, b)
           : rtk_is_one_of(name, "max maxf fmax") ? fmax(a, b)
           : rtk_is_one_of(name, "floor")         ? floor(a + 1e-9)
           : rtk_is_one_of(name, "ceil")          ? ceil(a - 1e-9)
           : rtk_is_one_of(name, "round")         ? round(a)
           : rtk_is_one_of(name, "int trunc")     ? trunc(a * (1 + 1e-9))
                                                  : NAN;
}

/* NaN if it is not known. With a writer, a length has its value at the reference. */
static double value_of(rtk_writer *w, const rtk_node *node) {
    node = rtk_node_bare(node);
    if (node->kind == RTK_NODE_NUMBER)
        return strchr(node->word, '_') ? NAN : strtod(node->word, NULL);
    if (rtk_node_is(node, RTK_NODE_UNARY, "-"))
        return -value_of(w, node->first);
    if (rtk_node_is(node, RTK_NODE_BINARY, "+ - * /")) {
        double a = value_of(w, node->first), b = value_of(w, node->last);
        return *node->word == '+'   ? a + b
               : *node->word == '-' ? a - b
               : *node->word == '*' ? a * b
                                    : a / b;
    }
    size_t count = node->kind == RTK_NODE_CALL ? rtk_child_count(node) - 1 : 0;
    double a = count == 1 || count == 2 ? value_of(w, node->first->next) : NAN;
    double b = count == 2 ? value_of(w, node->last) : a;
    if (!isnan(a + b) && !isnan(apply_function(node->word, a, b)))
        return apply_function(node->word, a, b);
    double unit = w ? rtk_length_unit(w, node) : 0;
    return unit ? unit / w->rate : NAN;
}

bool rtk_literal_value(const rtk_node *node, double *value) {
    return node && isfinite(*value = value_of(NULL, node));
}

bool rtk_constant_value(const rtk_project *project, const rtk_node *node, double *value) {
    if (node->kind != RTK_NODE_NAME && node->kind != RTK_NODE_MEMBER)
        return rtk_literal_value(node, value);
    const rtk_store *only = NULL;
    for (size_t i = 0; i < project->stores.count; i++) {
        if (strcmp(project->stores.items[i].target->word, node->word) != 0)
            continue;
        if (only)
            return false;
        only = &project->stores.items[i];
    }
    return only && rtk_store_sets(only) && rtk_literal_value(only->value, value);
}

static bool is_length(rtk_writer *w, const rtk_node *node) {
    return (node->kind == RTK_NODE_NAME || node->kind == RTK_NODE_MEMBER ||
            rtk_idiom_for(&w->project->idioms, "lengths", node)) &&
           rtk_length_unit(w, node);
}

/* A NULL variable stands for any length. */
static bool follows(rtk_writer *w, const rtk_node *top, const rtk_node *variable, int depth) {
    RTK_EACH_NODE (node, top) {
        if (variable ? rtk_nodes_match(node, variable) : is_length(w, node))
            return true;
        const rtk_node *value = depth ? rtk_definition_of(w->project, node) : NULL;
        if (value && follows(w, value, variable, depth - 1))
            return true;
    }
    return false;
}

bool rtk_follows_length(rtk_writer *w, const rtk_node *node) {
    return follows(w, node, NULL, MOST_DEFINITIONS);
}

bool rtk_follows(rtk_writer *w, const rtk_node *node, const rtk_node *variable) {
    return follows(w, node, variable, MOST_DEFINITIONS);
}

/* Its code, with a number in the place of each length. */
static rtk_phrase at_reference(rtk_writer *w, const rtk_node *node) {
    if (!follows(w, node, NULL, 0))
        return rtk_phrase_of(w, node);
    if (is_length(w, node) || rtk_node_is(node, RTK_NODE_BINARY, "* /"))
        return rtk_write_product(w, rtk_product_of(w, node, NULL));
    rtk_pool *pool = &w->project->pool;
    const char *code = "";
    size_t copied = node->from->start;
    RTK_EACH_CHILD (child, node) {
        rtk_binding binding = RTK_MIN(rtk_node_binding(node), rtk_node_binding(child));
        bool is_bracketed = node->kind != RTK_NODE_BINARY && node->kind != RTK_NODE_UNARY;
        code = RTK_SAY(
            w, "%s%s%s", code, rtk_pool_slice(pool, node->script, copied, child->from->start),
            rtk_bound(w, at_reference(w, child), is_bracketed ? RTK_BINDS_NOT : binding));
        copied = child->to->end;
    }
    return (rtk_phrase){
        RTK_SAY(w, "%s%s", code, rtk_pool_slice(pool, node->script, copied, node->to->end)),
        rtk_node_binding(node)};
}

/* In C, `speed / 2` drops a half if the speed is whole, so it is not `speed * 0.5`. */
static bool may_divide_wholly(rtk_writer *w, const rtk_node *node, const rtk_node *left_out) {
    if (!node->script->language->divides_wholly || !rtk_node_is(node, RTK_NODE_BINARY, "/") ||
        rtk_node_holds(node, left_out) || rtk_follows_length(w, node))
        return false;
    RTK_EACH_NODE (part, node) {
        if ((part->kind == RTK_NODE_NUMBER && strchr(part->word, '.')) ||
            rtk_node_is(part, RTK_NODE_UNARY, "cast"))
            return false;
    }
    return true;
}

/* `power` is 1 for a factor, and -1 for a divisor. */
static void gather(rtk_writer *w, rtk_product *product, const rtk_node *node,
                   const rtk_node *left_out, int power) {
    const rtk_node *inside = node->kind == RTK_NODE_GROUP ? node->first : node;
    if (node == left_out)
        return;
    if (rtk_node_is(inside, RTK_NODE_BINARY, "* /") && !may_divide_wholly(w, inside, left_out)) {
        gather(w, product, inside->first, left_out, power);
        gather(w, product, inside->last, left_out, *inside->word == '/' ? -power : power);
        return;
    }
    if (rtk_node_is(inside, RTK_NODE_UNARY, "-")) {
        product->coefficient *= -1;
        gather(w, product, inside->first, left_out, power);
        return;
    }
    double value = value_of(w, node);
    const rtk_node *definition = rtk_definition_of(w->project, inside);
    if (is_length(w, rtk_node_bare(node)))
        product->lengths += power;
    else if (follows(w, node, NULL, 0))
        product->is_uneven = true;
    else if (definition && rtk_follows_length(w, definition))
        product->hidden += power;
    if (isfinite(value) && value != 0) {
        product->coefficient *= pow(value, power);
        return;
    }
    product->last = at_reference(w, node);
    product->factors++;
    product->rest = RTK_SAY(w, "%s %c %s", product->rest, power > 0 ? '*' : '/',
                            rtk_bound(w, product->last, RTK_BINDS_UNARY));
}

rtk_product rtk_product_of(rtk_writer *w, const rtk_node *node, const rtk_node *left_out) {
    rtk_product product = {.site = node, .coefficient = 1, .rest = ""};
    gather(w, &product, node, left_out, 1);
    return product;
}

rtk_phrase rtk_write_product(rtk_writer *w, rtk_product product) {
    const rtk_language *in = product.site->script->language;
    double size = fabs(product.coefficient);
    if (!rtk_starts_with(product.rest, " * ")) {
        rtk_phrase number = rtk_number(w, in, product.coefficient);
        bool needs_point = *product.rest && !strpbrk(number.code, ".e");
        return (rtk_phrase){
            RTK_SAY(w, "%s%s%s", number.code, needs_point ? point_of(in) : "", product.rest),
            *product.rest ? RTK_BINDS_PRODUCT : number.binding};
    }
    const char *rest = product.rest + strlen(" * "), *sign = product.coefficient < 0 ? "-" : "";
    if (is_near(size, 1))
        return (rtk_phrase){RTK_SAY(w, "%s%s", sign, rest),
                            strchr(rest, ' ') || *sign ? RTK_BINDS_PRODUCT : RTK_BINDS_WHOLE};
    if (!is_short(size) && divisor_of(1 / size) == 1)
        return (rtk_phrase){RTK_SAY(w, "%s%s / %.0f%s", sign, rest, 1 / size, point_of(in)),
                            RTK_BINDS_PRODUCT};
    return (rtk_phrase){RTK_SAY(w, "%s%s * %s", sign, rest, rtk_number(w, in, size).code),
                        RTK_BINDS_PRODUCT};
}

/* Speeds are written for a second, whatever the length's unit. */
rtk_phrase rtk_write_step(rtk_writer *w, rtk_product product) {
    if (product.hidden)
        return product.hidden == 1 ? rtk_write_product(w, product) : (rtk_phrase){0};
    rtk_length length = rtk_length_at(w, product.site);
    if (!length.code)
        return (rtk_phrase){0};
    bool is_length_itself = !*product.rest && is_near(product.coefficient * w->rate, length.unit);
    bool in_ms = length.unit == 1000 && !is_length_itself;
    product.coefficient *= in_ms ? w->rate : w->rate / length.unit;
    const char *speed = rtk_write_product(w, product).code;
    const char *code =
        strcmp(speed, "1") == 0 ? length.code : RTK_SAY(w, "%s * %s", speed, length.code);
    if (in_ms)
        code = RTK_SAY(w, "%s / 1000%s", code, point_of(product.site->script->language));
    return (rtk_phrase){code, code == length.code ? RTK_BINDS_WHOLE : RTK_BINDS_PRODUCT};
}

static rtk_phrase raise_to_frames(rtk_writer *w, const rtk_node *site, rtk_phrase base) {
    const rtk_language *in = site->script->language;
    rtk_phrase frames = rtk_write_step(w, (rtk_product){site, 1, .rest = ""});
    if (!frames.code)
        return frames;
    if (!rtk_is_name_byte(*in->power))
        return (rtk_phrase){RTK_SAY(w, "%s %s %s", rtk_bound(w, base, RTK_BINDS_WHOLE), in->power,
                                    rtk_bound(w, frames, RTK_BINDS_WHOLE)),
                            RTK_BINDS_POWER};
    rtk_write_maths_import(w, site->script);
    return (rtk_phrase){RTK_SAY(w, "%s(%s, %s)", in->power, base.code, frames.code),
                        RTK_BINDS_WHOLE};
}

rtk_phrase rtk_write_factor(rtk_writer *w, rtk_product product) {
    if (product.hidden || product.coefficient <= 0)
        return (rtk_phrase){0};
    if (!*product.rest && !is_short(product.coefficient) && product.coefficient < 1) {
        product.coefficient = 1 - product.coefficient;
        return rtk_write_kept(w, product);
    }
    bool is_lone = product.factors == 1 && is_near(product.coefficient, 1) &&
                   rtk_starts_with(product.rest, " * ");
    return raise_to_frames(w, product.site, is_lone ? product.last : rtk_write_product(w, product));
}

rtk_phrase rtk_write_kept(rtk_writer *w, rtk_product share) {
    if (share.hidden || share.coefficient <= 0 || (!*share.rest && share.coefficient >= 1))
        return (rtk_phrase){0};
    rtk_phrase base =
        !*share.rest && is_short(share.coefficient)
            ? rtk_number(w, share.site->script->language, 1 - share.coefficient)
            : (rtk_phrase){RTK_SAY(w, "1 - %s", rtk_write_product(w, share).code), RTK_BINDS_SUM};
    return raise_to_frames(w, share.site, base);
}

rtk_phrase rtk_write_share(rtk_writer *w, rtk_phrase kept) {
    return (rtk_phrase){kept.code ? RTK_SAY(w, "1 - %s", kept.code) : NULL, RTK_BINDS_SUM};
}
