/* A game's golden outlives a refactor, and the name of the game's folder. */
#include "sim/base/hash.h"
#include "tests/support/mock_game.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

SCRATCH_SUITE(goldens_refactor);

/* 250 birds are followed as a group. */
static void record(bool draws) {
    write_game("x = 0; wind = 3; size = 3",
               text_of("x += 2\n"
                       "for i in range(250): say(f'set Bird#{i}.y\\t{i * n}')\n"
                       "say('set shots[1].y\\t5'); i = 0\n"
                       "if 'picture' in options and %d: say(f'drew logic:1\\tcircle\\t\\t{x} 0')\n",
                       draws),
               "");
    shell_exits(0, "retick record g.lua -d 0.1 -f 60 && cp logic first");
}

static const char *verify(int code, const char *script, const char *flags) {
    write_file("script", script);
    return shell_exits(code, "sed -f script first > logic; retick verify g.lua %s", flags).out;
}

Test(goldens_refactor, new_fields_and_new_names_pass_and_are_told) {
    record(true);
    const char *out = verify(
        0, "s/Bird/Gull/; s/\\bx\\b/left/g; s/size = 3/sizes = 3; hp = 9/; s/wind/winds/", "");
    expect_contains(out, "  fields added: hp\n  fields renamed: size to sizes, "
                         "wind to winds, x to left, Bird#*.y to Gull#*.y\n");
    out = verify(0, "s/wind/gust/; s/^say/if n > 3: late = n\\n&/", "--json");
    cr_expect_str_eq(string_at(out, "scenarios/0/fields/renamed/0/to"), "gust");
    cr_expect_str_eq(string_at(out, "scenarios/0/fields/added/0"), "late");
    cr_expect_str_eq(string_at(out, "scenarios/0/runs/0/basis"), "fields");
}

Test(goldens_refactor, no_change_in_play_hides_behind_one) {
    record(true);
    verify(1, "s/wind = 3/gust = 4/", "");
    verify(1, "s/Bird/Gull/; s/i . n/& + (i == 7 and n == 2)/", "");
    verify(1, "s/wind = 3/hp = 9/; s/{x} 0/{x} 1/; s/size = 3/&; wind = 3/", "");
    verify(1, "s/; wind = 3//", "");
    verify(1, "s/^say/say('set shots[2].y\\\\t5'); &/", "");
    verify(1, "s/shots/darts/; s/^say/say('set darts[2].y\\\\t5'); &/", "");
    verify(1, "s/^if .*: say/&('drew logic:1\\\\tline\\\\t\\\\t0 0'); say/", "");
}

Test(goldens_refactor, with_no_picture_a_field_that_comes_late_may_be_play) {
    record(false);
    verify(0, "s/wind = 3/&; hp = 9/", "");
    verify(1, "s/^say/if n > 3: late = n\\n&/", "");
}

/* As release 1.1 wrote it: under the folder's name, and leading there by that name. */
static void write_as_before(const char *from, const char *to) {
    const char *text = read_file(from), *rest = strstr(text, "\nduration");
    text = text_of("retick golden 3\nscenario ../../a%.*s", (int)(strstr(rest, "checksum ") - rest),
                   rest);
    write_file(to, text_of("%schecksum %016" PRIx64 "\n", text, rtk_hash_string(text)));
    remove(from);
}

Test(goldens_refactor, a_clone_under_another_name_finds_its_golden) {
    write_file("a/main.lua", "x = 0\nfunction love.update() x = x + 1 end\n");
    shell_exits(0, "cd a && retick record . -d 0.05 -f 60 --cwd .");
    expect_lacks(read_file("a/golden/project.golden"), "../a");
    shell_exits(0, "cp -R a b && cd b && retick verify .");
    write_as_before("a/golden/project.golden", "a/golden/a.golden");
    shell_exits(0, "cp -R a c && retick verify c -g c/golden");
    cr_expect_str_eq(shell_exits(0, "cd c && retick record . -d 0.05 -f 60 >&2 && ls golden").out,
                     "a.golden\n");
}
