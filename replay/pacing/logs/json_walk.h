/* Walks a JSON log of any size. The outer arrays and objects are stepped through here, so that
 * Jansson holds only one value at a time. */
#pragma once

#include "replay/os/parse_json.h"
#include "replay/pacing/logs/parser.h"

/* Set `parser`, and zero the rest. */
typedef struct rtk_json_walk {
    rtk_log_parser *parser;
    void *user;
    int depth;
    bool cut; /* A call was false because the text ended. */
} rtk_json_walk;

/* Must consume one value. `key` is "" in an array. */
typedef bool rtk_json_visit(rtk_json_walk *walk, const char *key);

/* Visits the whole text as one value. If that is cut short, what came before is kept. */
bool rtk_json_walk_all(rtk_json_walk *walk, rtk_json_visit *visit);

char rtk_json_peek(rtk_json_walk *walk); /* The first byte of the next value; 0 at the end. */
/* Visits each member of an array or object. Any other value has none. */
bool rtk_json_each(rtk_json_walk *walk, rtk_json_visit *visit);
bool rtk_json_skip(rtk_json_walk *walk, const char *key);
bool rtk_json_take(rtk_json_walk *walk, rtk_parsed *value); /* Free `value` either way. */
bool rtk_json_take_number(rtk_json_walk *walk, rtk_decimal *number);
