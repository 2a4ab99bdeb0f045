/* A subject's own source files, parsed, and what calls what in them. */
#pragma once

#include "replay/mend/source/idioms.h"
#include "replay/mend/source/pool.h"
#include "sim/base/map.h"

typedef RTK_VECTOR(const rtk_node *) rtk_nodes;

/* Start with a zeroed one. Whatever runs out of memory later makes its pool `failed`. */
typedef struct rtk_project {
    rtk_idioms idioms;
    RTK_VECTOR(rtk_script *) scripts;
    rtk_nodes functions, calls, loops;
    RTK_VECTOR(rtk_store) stores;
    rtk_pool pool;
} rtk_project;

/* Takes `text`. The path's suffix must name a language. False if memory runs out. */
bool rtk_project_add(rtk_project *project, const char *path, rtk_text *text);
const rtk_script *rtk_project_script(const rtk_project *project, const char *path); /* Or NULL. */
void rtk_project_free(rtk_project *project);

void rtk_nodes_add(rtk_project *project, rtk_nodes *nodes, const rtk_node *node); /* Once. */
bool rtk_script_has_word(const rtk_script *script, const char *word);
/* A file that extends this one, in a language whose files are classes; or NULL. */
const rtk_script *rtk_heir_of(const rtk_project *project, const rtk_script *script);
/* The first statement that the line is a part of, and not just of its blocks; or NULL. */
const rtk_node *rtk_statement_at(const rtk_script *script, int line);

/* The value that a name was last given, above it in its function; or NULL. */
const rtk_node *rtk_definition_of(const rtk_project *project, const rtk_node *name);
/* Whether `scope` has a variable of its own by that name. */
bool rtk_is_local_to(const rtk_project *project, const rtk_node *scope, const rtk_node *name);
bool rtk_store_declares(const rtk_store *store);     /* It has `local`, `let` or a type. */
bool rtk_store_is_statement(const rtk_store *store); /* And not a named argument, or a key. */
bool rtk_store_sets(const rtk_store *store);         /* It has `=`, and not `+=` or such. */

/* It has the function's name, and is not the engine's, as `display.update()` is. */
bool rtk_may_call(const rtk_project *project, const rtk_node *call, const rtk_node *function);

/* How many calls lie between any code and some goals. A call may be to any function of its name,
 * so this errs towards a way where there is none. */
typedef struct rtk_reach {
    rtk_nodes goals;
    const rtk_idioms *idioms;
    rtk_map distances; /* By the name of a function. */
} rtk_reach;

/* To the calls under two keys of the idioms. It is spread already. */
rtk_reach rtk_reach_of_idioms(rtk_project *project, const char *key, const char *other);
void rtk_reach_spread(rtk_project *project, rtk_reach *reach); /* Once the goals are in. */
/* 0 if it holds a goal; RTK_NOT_FOUND if there is no way. */
size_t rtk_reach_from(const rtk_reach *reach, const rtk_node *node);
void rtk_reach_free(rtk_reach *reach);

static inline bool rtk_reaches(const rtk_reach *reach, const rtk_node *node) {
    return rtk_reach_from(reach, node) != RTK_NOT_FOUND;
}
