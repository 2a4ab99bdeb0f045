/* How games are written for one engine: its adapter's idioms.json. The keys are described in
 * docs/reference/fix.md. */
#pragma once

#include "replay/game/adapter.h"
#include "replay/mend/syntax/tree.h"
#include "replay/os/parse_json.h"

typedef rtk_parsed rtk_idioms; /* With no `root`, an engine that cannot be mended. */

/* A NULL adapter stands for a Lua scenario. False if memory runs out. Free them either way, with
 * rtk_parsed_free. */
bool rtk_idioms_load(rtk_idioms *idioms, const rtk_adapter *adapter);

json_t *rtk_idiom(const rtk_idioms *idioms, const char *key);          /* Or NULL. */
const char *rtk_idiom_text(const rtk_idioms *idioms, const char *key); /* Or NULL. */
double rtk_idiom_unit(const rtk_idioms *idioms, const char *key);      /* Or 1, for seconds. */
/* Under `key` is a list of patterns, or an object with patterns for keys. This is the item or the
 * value of the first that the node's dotted name matches; or NULL. */
json_t *rtk_idiom_for(const rtk_idioms *idioms, const char *key, const rtk_node *node);
