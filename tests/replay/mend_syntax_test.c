#include "replay/mend/source/patch.h"
#include "replay/mend/source/project.h"
#include "tests/support/shell.h"

#include <string.h>

static const char *const names[] = {"a.py", "a.gd", "a.lua", "a.js", "a.ts", "a.html", "a.cpp"};

/* Every node lies within its parent, so no edit can reach outside the text. */
static void expect_sound(const char *name, const char *bytes, size_t length) {
    rtk_project project = {0};
    rtk_text text = {0};
    rtk_text_add(&text, bytes, length);
    cr_assert(rtk_project_add(&project, name, &text));
    bool is_sound = true;
    RTK_EACH_NODE (node, project.scripts.items[0]->root)
        is_sound &= node->to->end <= length && (!node->parent || node->parent->from <= node->from);
    cr_expect(is_sound, "%s: %.*s", name, (int)RTK_MIN(length, 200), bytes);
    rtk_project_free(&project);
}

Test(mend_syntax, any_text_in_any_language_gives_a_sound_tree) {
    static const char *const pieces[] = {
        "(",        ")",         "[",     "]",      "{",         "}",     "\n",
        "\n  ",     ":",         ";",     ",",      "=",         "=>",    "x",
        "1",        "\"",        "'",     "`${",    "/",         "\\",    "--",
        "[[",       "if ",       "do ",   "end ",   "?",         "else ", "def",
        "class ",   ".",         "/*",    "#",      "function ", "func",  "$",
        "<script>", "</script>", "case ", "until ", "return ",   "+",     "\xEF\xBB\xBF"};
    uint64_t dice = 1;
    for (int round = 0; round < 3000; round++) {
        rtk_text text = {0};
        for (int i = 0; i <= round % 40; i++) {
            dice = dice * 6364136223846793005U + 1442695040888963407U;
            rtk_text_put(&text, pieces[(dice >> 33) % RTK_COUNT(pieces)]);
        }
        expect_sound(names[round % RTK_COUNT(names)], text.items, text.count);
        rtk_text_free(&text);
    }
}

Test(mend_syntax, deep_nesting_does_not_overflow_the_stack) {
    static const char *const openers[] = {"(", "{", "-", "x=", "x.", "x+", "if x then ", "if(x)"};
    for (size_t i = 0; i < RTK_COUNT(openers) * RTK_COUNT(names); i++) {
        rtk_text text = {0};
        for (int depth = 0; depth < 3000; depth++)
            rtk_text_put(&text, openers[i % RTK_COUNT(openers)]);
        for (int depth = 0; depth < 3000; depth++)
            rtk_text_put(&text, i % 2 ? "}" : ")");
        expect_sound(names[i / RTK_COUNT(openers)], text.items, text.count);
        rtk_text_free(&text);
    }
}

Test(mend_syntax, a_patched_line_is_traced_to_the_old_one) {
    rtk_script script = {.path = "a.py"};
    rtk_text_put(&script.text, "one\ntwo\nthree\n");
    rtk_patch patch = {0};
    cr_expect(rtk_patch_edit(&patch, &script, 4, 4, "new\n  "));
    cr_expect(rtk_patch_edit(&patch, &script, 8, 13, "3"));
    cr_expect_not(rtk_patch_edit(&patch, &script, 9, 10, "overlaps"));
    cr_assert(rtk_patch_finish(&patch));
    cr_expect_str_eq(patch.files.items->text.items, "one\nnew\n  two\n3\n");
    const int old_lines[] = {1, 2, 2, 3};
    for (int line = 1; line <= 4; line++)
        cr_expect_eq(rtk_patch_old_line(&patch, &script, line), old_lines[line - 1]);
    rtk_patch_free(&patch);
    rtk_script_free(&script);
}
