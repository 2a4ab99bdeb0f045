#define _GNU_SOURCE
#include "replay/mend/syntax/language.h"

#include "sim/base/text.h"

#include <ctype.h>
#include <string.h>

#define SCRIPT                                                                                     \
    .blocks = RTK_BY_BRACES, .comment = "//", .function_word = "function", .has_patterns = true,   \
    .names_its_files = true, .adds_in_place = true, .block_scopes = true, .end = ";",              \
    .power = "**", .least = "Math.min", .most = "Math.max", .ceiling = "Math.ceil",                \
    .constant = "const {name} = {value};", .variable = "let {name} = {value};",                    \
    .local = "const {name} = {value};", .when = "if ({test}) {statement}",                         \
    .loop = "while ({test})", .loop_end = "}", .flag = "let {name} = {value};", .yes = "true",     \
    .no = "false", .either = "||", .hoists = true, .may_omit_end = true

#define COMPILED                                                                                   \
    .blocks = RTK_BY_BRACES, .comment = "//", .function_word = "", .types_first = true,            \
    .adds_in_place = true, .divides_wholly = true, .block_scopes = true, .end = ";",               \
    .power = "pow", .least = "fmin", .most = "fmax", .ceiling = "ceil",                            \
    .maths = "#include <math.h>", .import_mark = "#include", .parameter = "float {name}",          \
    .constant = "const double {name} = {value};", .variable = "static double {name} = {value};",   \
    .local = "double {name} = {value};", .either = "||", .when = "if ({test})\n\t{statement}",     \
    .loop = "while ({test})", .loop_end = "}"

static const rtk_language languages[] = {
    {.suffixes = ".py .pyw",
     .blocks = RTK_BY_INDENT,
     .comment = "#",
     .function_word = "def",
     .names_its_files = true,
     .adds_in_place = true,
     .end = "",
     .power = "**",
     .least = "min",
     .most = "max",
     .ceiling = "math.ceil",
     .maths = "import math",
     .import_mark = "import ",
     .parameter = "{name}",
     .constant = "{name} = {value}",
     .variable = "{name} = {value}",
     .local = "{name} = {value}",
     .reach_global = "global {name}",
     .flag = "{name} = {value}",
     .yes = "True",
     .no = "False",
     .either = "or",
     .when = "if {test}:\n\t{statement}",
     .loop = "while {test}:",
     .split_head = "{header}:\n\t{body}\n{gap}def {step}{parameters}",
     .step_names = "step advance"},
    {.suffixes = ".gd",
     .blocks = RTK_BY_INDENT,
     .comment = "#",
     .function_word = "func",
     .has_node_paths = true,
     .names_class = "class_name",
     .adds_in_place = true,
     .divides_wholly = true,
     .block_scopes = true,
     .end = "",
     .power = "pow",
     .least = "minf",
     .most = "maxf",
     .ceiling = "ceilf",
     .parameter = "{name}: float",
     .constant = "const {name}: float = {value}",
     .variable = "var {name}: float = {value}",
     .flag = "var {name}: bool = {value}",
     .yes = "true",
     .no = "false",
     .either = "or",
     .when = "if {test}:\n\t{statement}",
     .loop = "while {test}:",
     .split_head = "{header}:\n\t{body}\n{gap}func {step}{parameters}",
     .step_names = "_step _advance"},
    {.suffixes = ".lua",
     .blocks = RTK_BY_END,
     .comment = "--",
     .function_word = "function",
     .names_its_files = true,
     .block_scopes = true,
     .end = "",
     .power = "^",
     .least = "math.min",
     .most = "math.max",
     .ceiling = "math.ceil",
     .parameter = "{name}",
     .constant = "local {name} = {value}",
     .variable = "local {name} = {value}",
     .local = "local {name} = {value}",
     .flag = "local {name} = {value}",
     .yes = "true",
     .no = "false",
     .either = "or",
     .when = "if {test} then {statement} end",
     .loop = "while {test} do",
     .loop_end = "end",
     .split_head = "local function {step}{parameters}",
     .split_tail = "\n{header}\n\t{body}\nend",
     .step_names = "step advance"},
    {.suffixes = ".js .mjs .cjs .jsx .html .htm", SCRIPT, .parameter = "{name}"},
    {.suffixes = ".ts .mts .tsx", SCRIPT, .parameter = "{name}: number"},
    {.suffixes = ".c .h", COMPILED, .flag = "static int {name} = {value};", .yes = "1", .no = "0"},
    {.suffixes = ".cc .cpp .cxx .hh .hpp",
     COMPILED,
     .flag = "static bool {name} = {value};",
     .yes = "true",
     .no = "false"}};

bool rtk_is_one_of(const char *word, const char *list) {
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++) {
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

bool rtk_has_suffix_among(const char *path, const char *list) {
    const char *dot = strrchr(path, '.');
    char suffix[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof suffix; i++)
        suffix[i] = (char)tolower((unsigned char)dot[i]);
    return rtk_is_one_of(suffix, list);
}

bool rtk_has_part(const char *word, const char *part) {
    return strcasestr(word, part);
}

const rtk_language *rtk_language_of(const char *path) {
    for (size_t i = 0; i < RTK_COUNT(languages); i++) {
        if (rtk_has_suffix_among(path, languages[i].suffixes))
            return &languages[i];
    }
    return NULL;
}

bool rtk_is_page(const char *path) {
    return rtk_has_suffix_among(path, ".html .htm");
}
