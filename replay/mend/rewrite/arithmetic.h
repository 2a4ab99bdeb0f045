/* The one idea behind every rewritten line: what an expression comes to in a frame of the reference
 * is the truth, and other frames get that much for each such frame that they last. */
#pragma once

#include "replay/mend/rewrite/lengths.h"

typedef struct rtk_phrase {
    const char *code; /* NULL if it cannot be written. */
    rtk_binding binding;
} rtk_phrase;

/* Its code, in brackets if it binds less tightly than that. */
const char *rtk_bound(rtk_writer *w, rtk_phrase phrase, rtk_binding binding);
rtk_phrase rtk_phrase_of(rtk_writer *w, const rtk_node *node);
rtk_phrase rtk_number(rtk_writer *w, const rtk_language *in, double number); /* "0.25", "1 / 12" */

/* Puts a phrase in a node's place, in brackets if that needs them. False if it has no code. */
bool rtk_write_phrase(rtk_writer *w, const rtk_node *node, rtk_phrase phrase);

bool rtk_literal_value(const rtk_node *node, double *value); /* It is made of numbers alone. */

/* The same, or it names a variable that is given such a value once, and no other. */
bool rtk_constant_value(const rtk_project *project, const rtk_node *node, double *value);

/* Whether it has a frame's length in it, or a local that was worked out from one. */
bool rtk_follows_length(rtk_writer *w, const rtk_node *node);
/* Likewise, of a variable. */
bool rtk_follows(rtk_writer *w, const rtk_node *node, const rtk_node *variable);

/* An expression's factors, with each length taken as that of a frame of the reference. */
typedef struct rtk_product {
    const rtk_node *site;
    double coefficient;
    const char *rest; /* " * speed / mass", or "". */
    rtk_phrase last;  /* The last factor in that. */
    int factors;      /* How many it has. */
    int lengths;      /* How many lengths were among the factors, */
    int hidden;       /* and are in the locals of `rest`. */
    bool is_uneven;   /* A length was in some other kind of factor. */
} rtk_product;

rtk_product rtk_product_of(rtk_writer *w, const rtk_node *node, const rtk_node *left_out);
rtk_phrase rtk_write_product(rtk_writer *w, rtk_product product);

/* For a frame of any length: the product as a step; as a factor; as the share of a gap to close. */
rtk_phrase rtk_write_step(rtk_writer *w, rtk_product product);
rtk_phrase rtk_write_factor(rtk_writer *w, rtk_product product);
rtk_phrase rtk_write_kept(rtk_writer *w, rtk_product share); /* What is left of the gap. */
rtk_phrase rtk_write_share(rtk_writer *w, rtk_phrase kept);
