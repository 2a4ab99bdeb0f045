#include "replay/text/source_roles.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* In `text`, each C stands in a comment, each S in a string or in markup, and each X in code. */
static void expect_roles(const char *file, const char *text) {
    char *roles = rtk_source_roles(file, text, false);
    cr_assert_eq(strlen(roles), strlen(text));
    for (size_t i = 0; text[i]; i++) {
        char wanted = text[i] == 'C'   ? RTK_IN_COMMENT
                      : text[i] == 'S' ? RTK_IN_STRING
                                       : RTK_IN_CODE;
        cr_expect(!strchr("CSX", text[i]) || roles[i] == wanted, "%s, at: %s", file, text + i);
    }
    free(roles);
}

Test(source_roles, python_and_gdscript) {
    expect_roles("a.py", "X // X # C ' C\nX '# S \\' # S' X \"\"\"S\n# S \" S\n\"\"\" X # C\r\nX");
    expect_roles("A.GD", "X += \"# S\" # C\rX 'S\nX # C");
}

Test(source_roles, lua) {
    expect_roles("a.lua",
                 "X = #X -- C\nX '-- S' X[X[1]] [==[ -- S ]] S\n]==] X --[[ C\nC ]] X --[ C\nX");
}

Test(source_roles, c_and_its_kin) {
    expect_roles("a.cpp",
                 "X-- + 1'000 // C\nX '\"' /* C\nC */ X \"// S\\\\\" X R\"a(S)\" // S)a\" X");
}

Test(source_roles, javascript_with_its_templates_and_patterns) {
    expect_roles("a.ts",
                 "X `// S\n${ {X: `S`} /* C */ } // S` X / X // C\nX = /[/]S\\/ '/; X // C");
}

Test(source_roles, a_page_has_code_only_in_its_scripts) {
    expect_roles("a.html", "<p>S's // S <!-- C <script> C --> S<script type=S>X // C\n"
                           "X '// S'</script> // S <script>/* C */ X");
}

Test(source_roles, what_is_cut_short_is_read_to_its_end_and_no_further) {
    const char *const files[] = {"a.py", "a.lua", "a.c", "a.js", "a.html", "a"};
    const char *const ends[] = {"'\\", "\"\"\"\\", "--[=[", "[=", "R\"a",   "R\"a()",
                                "`${", "`\\",      "=/[\\", "/*", "<script"};
    for (size_t file = 0; file < sizeof files / sizeof *files; file++) {
        for (size_t end = 0; end < sizeof ends / sizeof *ends; end++)
            expect_roles(files[file], ends[end]);
    }
}
