/* One kind of syntax tree for every language. Debian has no parser for GDScript or TypeScript, and
 * those for the rest would each need their own runtime. This one knows expressions, assignments,
 * functions and blocks, and passes over whatever else it meets. */
#pragma once

#include "replay/mend/syntax/tokens.h"

/* With what its `word` and its children are. */
typedef enum rtk_node_kind {
    RTK_NODE_OTHER,     /* Whatever could be made out in it. */
    RTK_NODE_NAME,      /* The name. */
    RTK_NODE_NUMBER,    /* Its digits. */
    RTK_NODE_MEMBER,    /* The member's name; the object. */
    RTK_NODE_INDEX,     /* The object, then the subscripts. */
    RTK_NODE_CALL,      /* The callee's last name; the callee, then the arguments. */
    RTK_NODE_UNARY,     /* The operator, or "cast"; the operand. */
    RTK_NODE_BINARY,    /* The operator; the operands. */
    RTK_NODE_GROUP,     /* One expression in round brackets. */
    RTK_NODE_LIST,      /* The items. */
    RTK_NODE_ASSIGN,    /* The operator, which is ":" in an object; the target and the value. */
    RTK_NODE_FUNCTION,  /* Its last name; perhaps its whole name, then a list of names and a block.
                         */
    RTK_NODE_CLASS,     /* Its name; a block. */
    RTK_NODE_BLOCK,     /* Statements, which are of the kinds below. */
    RTK_NODE_STATEMENT, /* Its keyword, if it has one; its expressions, and any blocks. */
    RTK_NODE_IF,        /* The test and a block, then the other branches. */
    RTK_NODE_LOOP,      /* Its keyword; what heads it, and a block. */
    RTK_NODE_JUMP       /* "return", "break" and so on; any values. */
} rtk_node_kind;

typedef struct rtk_node rtk_node;
struct rtk_node {
    rtk_node_kind kind;
    const char *word;           /* Never NULL. */
    const rtk_token *from, *to; /* Its first and last. If it is empty, `to` comes first. */
    const struct rtk_script *script;
    rtk_node *parent, *first, *last, *next;
};

typedef struct rtk_script {
    const char *path;
    const rtk_language *language;
    rtk_text text;
    rtk_tokens tokens;
    rtk_node *root; /* A block. */
    RTK_VECTOR(rtk_node *) nodes;
} rtk_script;

/* Fills in the rest from the first three members. The script must not move afterwards. False if
 * memory runs out. */
bool rtk_script_parse(rtk_script *script);
void rtk_script_free(rtk_script *script);

/* How tightly an operator binds. */
typedef enum rtk_binding {
    RTK_BINDS_NOT,
    RTK_BINDS_CHOICE,
    RTK_BINDS_OR,
    RTK_BINDS_AND,
    RTK_BINDS_COMPARISON,
    RTK_BINDS_BITS,
    RTK_BINDS_SUM,
    RTK_BINDS_PRODUCT,
    RTK_BINDS_UNARY,
    RTK_BINDS_POWER,
    RTK_BINDS_WHOLE
} rtk_binding;

rtk_binding rtk_operator_binding(const char *word, const rtk_language *language);
rtk_binding rtk_node_binding(const rtk_node *node);

/* Each node in `top`, itself first, in the order of the source. */
#define RTK_EACH_NODE(node, top)                                                                   \
    for (const rtk_node *(node) = (top); (node); (node) = rtk_node_after(node, top))
#define RTK_EACH_CHILD(node, of)                                                                   \
    for (const rtk_node *(node) = (of)->first; (node); (node) = (node)->next)
const rtk_node *rtk_node_after(const rtk_node *node, const rtk_node *top);

/* These accept NULL for a node. */
bool rtk_node_is(const rtk_node *node, rtk_node_kind kind, const char *words); /* NULL for any. */
const rtk_node *rtk_node_around(const rtk_node *node, rtk_node_kind kind);     /* Or NULL. */
const rtk_node *rtk_node_child(const rtk_node *node, size_t index);            /* Or NULL. */
const rtk_node *rtk_node_bare(const rtk_node *node); /* Without its brackets and casts. */

const rtk_node *rtk_node_before(const rtk_node *node);  /* Among its siblings; or NULL. */
const rtk_node *rtk_statement_of(const rtk_node *node); /* The child of a block that holds it. */
const rtk_node *rtk_scope_of(const rtk_node *node);     /* Its function, or else the root. */
const rtk_node *rtk_named_function_around(const rtk_node *node); /* Or NULL. */
/* What a function is declared as or assigned to, such as `love.update`; or NULL. */
const rtk_node *rtk_name_of(const rtk_node *function);
const rtk_node *rtk_parameters_of(const rtk_node *function);
size_t rtk_child_count(const rtk_node *node);
bool rtk_is_prototype(const rtk_node *call); /* C's `void move(void);` is parsed as a call. */
bool rtk_node_holds(const rtk_node *outer, const rtk_node *inner); /* Or is it. */
bool rtk_nodes_match(const rtk_node *a, const rtk_node *b);        /* They have the same tokens. */
const rtk_node *rtk_find_match(const rtk_node *top, const rtk_node *like); /* Or NULL. */

/* "self.clock.tick()", with a dot for any sign between names, and no arguments or subscripts. */
typedef struct rtk_dotted {
    char text[160];
} rtk_dotted;
rtk_dotted rtk_dotted_name(const rtk_node *node);

/* One variable's part in an assignment, which may have several. `x++` has no value. */
typedef struct rtk_store {
    const rtk_node *target, *value;
    const rtk_node *whole; /* Its word is the operator. */
} rtk_store;

bool rtk_store_to(const rtk_node *target, rtk_store *store); /* False if it is not assigned. */
