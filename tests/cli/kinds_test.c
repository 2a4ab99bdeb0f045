/* Runs the wrong and the right version of each snippet in docs/findings.md. The wrong one goes to
 * `fix`, which has a diff's findings too. */
#include "replay/diagnose/faults.h"
#include "tests/support/shell.h"

#include <criterion/parameterized.h>
#include <string.h>

SCRATCH_SUITE(kinds);

#define PLUGIN                                                                                     \
    "#include <retick.h>\n#include <unistd.h>\n"                                                   \
    "typedef struct ship { double x, speed; } ship;\n"                                             \
    "static ship the;\n"                                                                           \
    "static const rtk_member listed[] = {RTK_FIELD(ship, x), RTK_END};\n"                          \
    "static void tick(rtk_sim *sim, void *user, double dt) { ship *s = user;\n%s}\n"               \
    "static void set_up(rtk_sim *sim) { rtk_attach(sim, &(rtk_system){.name = \"ship\",\n"         \
    "  .user = &the, .state = &the, .state_members = listed, .update_fixed = tick}); }\n"          \
    "RTK_PLUGIN(set_up);\n"

/* The block's lines, less those that start with `dropped`. */
static const char *version_of(const char *block, char dropped) {
    const char *text = "";
    for (const char *line = strchr(block, '\n') + 1; *line != '`'; line = strchr(line, '\n') + 1) {
        if (*line != dropped)
            text = text_of("%s%.*s\n", text, (int)strcspn(line + 1, "\n"), line + 1);
    }
    return text;
}

/* Returns the subject's name. */
static const char *save_as(const char *form, const char *source) {
    if (strcmp(form, "tick") == 0) {
        write_file("ship.c", text_of(PLUGIN, source));
        shell_exits(0, "gcc -shared -fPIC -I$SOURCE/sim/include -I$SOURCE/replay/include ship.c "
                       "-o ship.so");
        return "ship.so";
    }
    write_file("game/main.lua", source);
    write_file("s.lua",
               strcmp(form, "ticked") == 0 ? "scenario { game = 'game', tick = 'step' }" : source);
    return strcmp(form, "game") == 0 ? "game --no-autoplay" : "s.lua";
}

/* The opening line of a block has its form, and any flags. */
static const char *report_of(const char *command, const char *block, char dropped) {
    int length = (int)strcspn(block, " \n");
    const char *flags = text_of("%.*s", (int)strcspn(block + length, "\n"), block + length);
    result done = shell("retick %s %s --json -d 0.6 %s%s", command,
                        save_as(text_of("%.*s", length, block), version_of(block, dropped)),
                        strstr(flags, "--fps") ? "" : "--fps 60,30", flags);
    cr_assert_lt(done.code, 2, "%s", done.err);
    return done.out;
}

static bool is_said_to_have_no_patch(const char *kind) {
    const char *list = strstr(read_file(RETICK_SOURCE "/docs/reference/fix.md"), "\n| No patch |");
    return strstr(text_of("%.*s", (int)strcspn(list + 1, "\n"), list + 1), text_of("`%s`", kind));
}

ParameterizedTestParameters(kinds, the_wrong_snippet_has_its_kind_and_the_right_one_nothing) {
    static int faults[RTK_FAULTS];
    for (int i = 0; i < RTK_FAULTS; i++)
        faults[i] = i;
    return cr_make_param_array(int, faults + 1, RTK_FAULTS - 1); /* Not `unknown`. */
}

ParameterizedTest(const int *fault, kinds,
                  the_wrong_snippet_has_its_kind_and_the_right_one_nothing) {
    const char *kind = rtk_faults[*fault].name;
    const char *section =
        strstr(read_file(RETICK_SOURCE "/docs/findings.md"), text_of("\n### %s\n", kind));
    cr_assert_not_null(section, "the page lacks %s", kind);
    const char *block = strstr(section, "```diff ") + strlen("```diff ");
    bool rolls_back = *fault == RTK_LOST_IN_ROLLBACK; /* Only diff has that flag. */
    const char *wrong = report_of(rolls_back ? "diff" : "fix", block, '+');
    cr_expect_str_eq(string_at(wrong, "findings/0/kind"), kind);
    cr_expect_str_eq(rolls_back ? "no patch" : string_at(wrong, "fix/verdict"),
                     is_said_to_have_no_patch(kind) ? "no patch" : "can be mended", "%s", wrong);
    json_t *extra = json_array_get(json_at(report_of("diff", block, '-'), "findings"), 0);
    cr_expect_null(extra, "the right %s gets: %s", kind,
                   json_string_value(json_object_get(extra, "notice")));
}
