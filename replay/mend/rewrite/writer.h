/* Writes code into a patch as its file's author would have: with that file's indentation, line
 * ends and semicolons, and with names that it does not use yet. */
#pragma once

#include "replay/mend/source/patch.h"
#include "replay/mend/source/project.h"

typedef struct rtk_writer {
    rtk_project *project;
    rtk_patch *patch;
    double rate;          /* Of the reference, in frames a second. */
    bool wrote;           /* It was asked for some edit, which may have been there already. */
    bool clashed;         /* Some edit overlapped another, and was not made. */
    const char *obstacle; /* To the last rewrite that failed, as a clause; or NULL. */
} rtk_writer;

/* Notes the obstacle "game.c:12 `clause`", and returns false. */
bool rtk_blocked_by(rtk_writer *w, const rtk_node *node, const char *clause);

#define RTK_SAY(writer, ...) rtk_pool_format(&(writer)->project->pool, __VA_ARGS__)
#define RTK_FORM(writer, ...) RTK_FILL(&(writer)->project->pool, __VA_ARGS__)
const char *rtk_source_of(rtk_writer *w, const rtk_node *node);

/* In `code`, a line feed starts a line under the node's, and a tab is one level more. */
void rtk_write_instead(rtk_writer *w, const rtk_node *node, const char *code);
void rtk_write_over(rtk_writer *w, const rtk_node *node, const rtk_token *from, const rtk_token *to,
                    const char *code); /* Some of its tokens. */
void rtk_write_after(rtk_writer *w, const rtk_node *node, const char *code);
/* As lines of their own. Those above go above the statement's comments too. */
void rtk_write_above(rtk_writer *w, const rtk_node *statement, const char *code);
void rtk_write_below(rtk_writer *w, const rtk_node *statement, const char *code);
void rtk_write_indent(rtk_writer *w, const rtk_node *first, const rtk_node *last);
/* To a call, or to a function's list of parameters. */
void rtk_write_argument(rtk_writer *w, const rtk_node *list, const char *code);
void rtk_write_maths_import(rtk_writer *w, const rtk_script *script); /* Unless it has one. */

bool rtk_has_own_lines(const rtk_node *first, const rtk_node *last); /* Of a run of statements. */
bool rtk_touches_code_above(const rtk_node *statement); /* In its block, with no line between. */
bool rtk_braces_start_lines(const rtk_script *script);
const rtk_node *rtk_after_docstring(const rtk_node *block); /* Its first statement but for that. */
bool rtk_is_method(const rtk_node *function);               /* Its first parameter is `self`. */
/* The first of some words that is free in `script`. Failing that, the last with a number. */
const char *rtk_free_name(rtk_writer *w, const rtk_script *script, const char *words);

const char *rtk_declaration(rtk_writer *w, const char *form, const char *name, const char *value);
/* `x += step`, as a statement. `sign` is '+' or '-'. */
const char *rtk_addition(rtk_writer *w, const rtk_language *in, const char *name, char sign,
                         const char *step);

/* The statement above which to declare what `site` keeps from frame to frame: its outermost loop,
 * or else what holds its function. */
const rtk_node *rtk_home_of(const rtk_node *site);

typedef struct rtk_kept {
    const char *name;        /* As code at the site spells it. */
    const char *declaration; /* A line feed and a line, for the home; or "" if a class has it. */
    const char *claim;       /* A line and a line feed, to come before its first use; or "". */
} rtk_kept;

/* A variable that lasts from frame to frame, for the statement `site`. */
rtk_kept rtk_keep(rtk_writer *w, const rtk_node *site, const char *name, const char *value);
/* The same, and a flag that starts set. `flag` gives its name, and gets its spelling. */
rtk_kept rtk_keep_with_flag(rtk_writer *w, const rtk_node *site, const char *name,
                            const char *value, const char **flag);
