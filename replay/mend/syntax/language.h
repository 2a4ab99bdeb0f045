/* The syntax of each language that can be mended: enough to parse it, and to write a few lines. */
#pragma once

#include <stdbool.h>

typedef enum rtk_blocks { RTK_BY_INDENT, RTK_BY_END, RTK_BY_BRACES } rtk_blocks;

/* A *form* is text with slots such as {name}. A tab in it stands for one level of indentation. What
 * a language lacks is NULL, and a list is a text of words with spaces between. */
typedef struct rtk_language {
    const char *suffixes;
    rtk_blocks blocks;
    const char *comment, *function_word;
    bool has_patterns;       /* `/a+/` and backquotes. */
    bool has_node_paths;     /* `$Ship/Look`. */
    bool types_first;        /* `float dt`, casts, and lines for a preprocessor. */
    bool names_its_files;    /* Each file of a program is named in another. */
    bool hoists;             /* A function may be called above its definition. */
    bool may_omit_end;       /* The end of a line will do for `end`. */
    const char *names_class; /* The word by which a file, being a class, gives its name. */

    bool adds_in_place;  /* `x += 1`. */
    bool divides_wholly; /* `1 / 60` is 0. */
    bool block_scopes;   /* A variable that a block declares ends with it. */
    const char *end;     /* Of a statement. */
    const char *power;   /* An operator, or the name of a function. */
    const char *least, *most, *ceiling;
    const char *maths, *import_mark; /* The line that `power` or `ceiling` needs; how such start. */
    const char *parameter;           /* Forms of {name} and {value}. */
    const char *constant, *variable, *local, *reach_global;
    const char *flag; /* A variable that is `yes` or `no`. */
    const char *yes, *no, *either;
    const char *when;            /* A form of {test} and {statement}. */
    const char *loop, *loop_end; /* A form of {test} with no brace, and what closes it. */
    /* Makes a function call its old body, as {step}{parameters}. The first takes the place of the
     * {header}, and the second follows the function. One of them has the new {body}. */
    const char *split_head, *split_tail;
    const char *step_names; /* For {step}. */
} rtk_language;

const rtk_language *rtk_language_of(const char *path); /* Or NULL. */
bool rtk_is_page(const char *path);                    /* Its code is in <script> elements. */
bool rtk_is_one_of(const char *word, const char *list);
/* These two pay no heed to letter case. */
bool rtk_has_suffix_among(const char *path, const char *list);
bool rtk_has_part(const char *word, const char *part);
