/* What the parsing of expressions and of statements share. */
#pragma once

#include "replay/mend/syntax/tree.h"

typedef struct rtk_parser {
    rtk_script *script;
    const rtk_language *language;
    const rtk_token *at;
    const rtk_token *statement; /* Where indentation counts, a line's first token ends any other. */
    int depth;
    bool failed;    /* Memory ran out, */
    rtk_node spare; /* and every node since is this one. */
} rtk_parser;

enum { RTK_DEEPEST_SYNTAX = 200 }; /* What lies deeper is passed over. */

/* A node that starts at the next token; one that starts with `first`, which is its child. */
rtk_node *rtk_parser_open(rtk_parser *p, rtk_node_kind kind, const char *word);
rtk_node *rtk_parser_wrap(rtk_parser *p, rtk_node_kind kind, const char *word, rtk_node *first);
void rtk_parser_add(rtk_parser *p, rtk_node *parent, rtk_node *child);
rtk_node *rtk_parser_close(rtk_parser *p, rtk_node *node); /* It ends with the last token taken. */

bool rtk_parser_is_done(const rtk_parser *p); /* With the file, or with a line of logic. */
bool rtk_parser_sees(const rtk_parser *p, const char *words);
bool rtk_parser_takes(rtk_parser *p, const char *words);
void rtk_parser_skip(rtk_parser *p); /* One token, or all of a bracket. */

/* With no operand to be had, these take nothing, and give an empty node. */
rtk_node *rtk_parse_expression(rtk_parser *p, rtk_binding weakest);
rtk_node *rtk_parse_assignment(rtk_parser *p, bool takes_lists); /* Or a lone expression. */
/* From its parameters on. `function` is open. */
rtk_node *rtk_parse_function(rtk_parser *p, rtk_node *function);
rtk_node *rtk_parse_body(rtk_parser *p); /* The block under a header. */
