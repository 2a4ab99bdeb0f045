/* Values of the environment reach no output, and a golden does not rest on one that is only held.
 */
#include "tests/support/mock_game.h"

SCRATCH_SUITE(secrets);

#define FIRST "A_TOKEN=made-up-4242 "
#define SECOND "A_TOKEN=another0made0up0token0of0more0length "

/* Its TOKEN is DEFAULT if none is set. */
static void write_holder(const char *fallback, const char *more, const char *step) {
    write_game(
        text_of("import json; g = globals(); g['token'] = os.environ.get('A_TOKEN', %s)\n"
                "g['put'] = lambda path, v, d=json.dumps: say(f'set {path}\\t{d(v)}')\n"
                "put('token', token); put('header', f'Bearer {token}')\n"
                "put(f'scores.{token}' if str(token).isalnum() else f'scores[\"{token}\"]', 3)\n"
                "del json, g; x = 0\n%s",
                fallback, more),
        step, "");
}

Test(secrets, a_golden_recorded_with_a_token_needs_none) {
    write_holder("None", "", "x += 2");
    shell_exits(0, FIRST "retick record g.lua -d 0.1 -f 60");
    expect_lacks(read_file("golden/g.golden"), "made-up");
    expect_contains(read_file("golden/g.golden"), "header = \"Bearer ${A_TOKEN}\"");
    shell_exits(0, SECOND "retick verify g.lua && retick verify g.lua");
    shell_exits(0, "A_TOKEN= retick verify g.lua");
    write_holder("None", "", "x += 3");
    const char *out = shell_exits(1, "retick verify g.lua").out;
    expect_contains(out, "fields changed:\n    x  from frame 1 of run 60\n  changed since");
}

Test(secrets, a_golden_recorded_with_no_token_allows_one) {
    write_holder("None", "", "x += 2");
    shell_exits(0, "retick record g.lua -d 0.1 -f 60 && " FIRST "retick verify g.lua");
    shell_exits(0, "A_TOKEN= retick record g.lua -d 0.1 -f 60 && " FIRST "retick verify g.lua");
}

Test(secrets, a_game_that_demands_a_token_gets_a_stand_in) {
    write_holder("''", "os.environ['A_TOKEN']", "x += 2");
    shell_exits(0, FIRST "retick record g.lua -d 0.1 -f 60 && retick verify g.lua");
    write_holder("''", "os.environ['A_TOKEN']", "x += 3");
    shell_exits(1, "retick verify g.lua");
    write_holder("''", "os.environ['B_TOKEN']", "x += 2");
    expect_contains(shell_exits(2, "retick verify g.lua").err, "B_TOKEN");
}

Test(secrets, love_and_c_games_hold_none) {
    write_file("g/main.lua",
               "token = os.getenv 'A_TOKEN'\n"
               "keys, long = { [token or ''] = 1 }, ('.'):rep(990) .. (token or '')\n"
               "function love.draw() love.graphics.print('as ' .. (token or '')) end\n");
    write_file("c.c", "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                      "char header[99];\nint x;\n"
                      "int main(void) {\n"
                      "    sprintf(header, \"Bearer %s\", getenv(\"A_TOKEN\") ?: \"\");\n"
                      "    for (;; x++) usleep(16000);\n"
                      "}\n");
    shell_exits(0, "cc -g c.c -o c && " FIRST "retick record g ./c -d 0.1 -f 60");
    expect_contains(read_file("golden/c.golden"), "Bearer ${A_TOKEN}");
    shell_exits(1, "grep made-up golden/*");
    shell_exits(0, SECOND "retick verify g ./c && retick verify g ./c");
}

/* "made-up" has a hyphen, which is byte 45. */
Test(secrets, an_array_of_a_tokens_bytes_is_masked_as_its_text_is) {
    write_file("g/main.lua", "bytes, x = { (os.getenv 'A_TOKEN' or ''):byte(1, -1) }, 0\n"
                             "function love.update() x = x + 1 end\n");
    write_file("p.py", "import os, pygame\n"
                       "held, x = bytearray(b'key ' + os.environb.get(b'A_TOKEN', b'')), 0\n"
                       "while True: x += 1; pygame.time.wait(16)\n");
    write_file("c.c", "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
                      "unsigned char bytes[64];\nint x;\n"
                      "int main(void) {\n"
                      "    strcpy((char *)bytes, getenv(\"A_TOKEN\") ?: \"\");\n"
                      "    for (;; x++) usleep(16000);\n"
                      "}\n");
    shell_exits(0, "cc -g c.c -o c && " FIRST "retick record g p.py ./c -d 0.1 -f 60");
    expect_contains(read_file("golden/p.golden"), "\"key ${A_TOKEN}\"");
    shell_exits(1, "grep '= 45$' golden/*");
    shell_exits(0, SECOND "retick verify g p.py ./c && retick verify g p.py ./c");
}

Test(secrets, the_text_around_a_token_is_still_guarded) {
    write_holder("''", "", "x += 2");
    shell_exits(0, FIRST "retick record g.lua -d 0.1 -f 60; sed -i s/Bearer/Basic/ logic");
    expect_contains(shell_exits(1, SECOND "retick verify g.lua").out,
                    "\"Bearer ${A_TOKEN}\" (golden), \"Basic ${A_TOKEN}\" (now)");
    shell_exits(1, "retick verify g.lua");
}

Test(secrets, a_variable_that_changes_the_game_is_seen) {
    write_holder("''", "", "x += 3 if token else 2");
    shell_exits(0, FIRST "retick record g.lua -d 0.1 -f 60");
    shell_exits(1, "retick verify g.lua");
    shell_exits(0, "retick record g.lua -d 0.1 -f 60");
    shell_exits(1, FIRST "retick verify g.lua");
}

Test(secrets, a_word_that_the_game_has_anyway_is_not_masked_in_a_golden) {
    write_holder("''", "put('scene', 'gameover')", "x += 2");
    shell_exits(0, "BRANCH=gameover retick record g.lua -d 0.1 -f 60");
    expect_contains(read_file("golden/g.golden"), "scene = \"gameover\"");
    shell_exits(0, "retick verify g.lua && BRANCH=gameover retick verify g.lua");
    shell_exits(1, "sed -i s/gameover/gamewon/ logic; BRANCH=gameover retick verify g.lua");
}

Test(secrets, two_variables_may_have_one_value) {
    write_holder("''", "", "x += 2");
    shell_exits(0, "A_SECRET=made-up-4242 " FIRST "retick record g.lua -d 0.1 -f 60");
    expect_lacks(read_file("golden/g.golden"), "made-up");
    shell_exits(0, SECOND "retick verify g.lua");
}

Test(secrets, a_text_that_was_cut_and_a_number_hold_none) {
    write_holder("''",
                 "for n in range(960, 995): put(f'cut[{n}]', ('.' * n + token + '.' * 50)[:1000])\n"
                 "put('pin', int(os.environ.get('PIN', 0))); del n",
                 "x += 2");
    const char *out =
        shell_exits(0, "PIN=4821937 " FIRST "retick run g.lua -d 0.02 --watch '*'").out;
    expect_lacks(out, "made");
    expect_lacks(out, "4821937");
    shell_exits(0, "PIN=4821937 " FIRST "retick record g.lua -d 0.1 -f 60");
    shell_exits(0, "PIN=7391284 " SECOND "retick verify g.lua && " SECOND "retick verify g.lua");
}

Test(secrets, what_the_game_prints_holds_none) {
    write_holder("''", "say('note uses ' + token)",
                 "for letter in token + '\\n': os.write(1, letter.encode())\n"
                 "if n == 3: sys.stderr.write('.' * 1195 + token); sys.exit(1)");
    result run = shell_exits(2, FIRST "retick run g.lua");
    const char *all = text_of("%s%s", run.out, run.err);
    expect_contains(all, "${A_TOKEN}\n");
    expect_lacks(all, "made");
    expect_lacks(all, "4242");
    write_holder("''", "say('nonsense ' + '.' * 65 + token)", "pass");
    expect_lacks(shell_exits(2, FIRST "retick run g.lua").err, "made");
}

Test(secrets, an_argument_holds_none) {
    write_holder("''", "put('argument', sys.argv[1])", "x += 2");
    shell_exits(0, FIRST "retick record g.lua -d 0.1 -f 60 --arg=t=made-up-4242");
    expect_lacks(read_file("golden/g.golden"), "made-up");
    shell_exits(0,
                SECOND "retick verify g.lua && retick verify g.lua; sed -i 's/+= 2/+= 3/' logic");
    expect_lacks(shell_exits(1, FIRST "retick verify g.lua").out, "made-up");
}

Test(secrets, a_fault_under_a_masked_key_is_found_and_no_report_holds_the_token) {
    write_file("main.py",
               "import os, pygame\n"
               "pygame.init()\n"
               "TOKEN = os.environ['A_TOKEN']\n"
               "screen, clock = pygame.display.set_mode((300, 99)), pygame.time.Clock()\n"
               "font, places = pygame.font.Font(None, 20), {TOKEN: 0}\n"
               "while not pygame.event.get(pygame.QUIT):\n"
               "    clock.tick(60)\n"
               "    places[TOKEN] += 2\n"
               "    screen.blit(font.render(TOKEN, 1, 'red'), (9, 9))\n"
               "    pygame.draw.circle(screen, 'red', (places[TOKEN], 50), 5)\n"
               "    pygame.display.flip()\n");
    const char *out = shell_exits(1, FIRST "retick diff main.py -f 60,30 -d 1 --no-autoplay "
                                           "--junit r.xml --sarif r.sarif --html r.html")
                          .out;
    expect_contains(out, "main.py:8: per-frame-step: places[\"${A_TOKEN}\"]");
    expect_lacks(out, "made-up");
    shell_exits(1, "grep -l made-up r.xml r.sarif r.html");
}

Test(secrets, an_old_golden_guards_its_game_and_is_not_quoted) {
    shell_exits(0, "cp -R \"$SOURCE\"/tests/fixtures/format2/. .");
    shell_exits(0, "CART_TOKEN=made-up-4242 retick verify cart.lua");
    const char *all = "retick verify cart.lua --junit r.xml --html r.html; code=$?;"
                      "retick verify cart.lua --json; cat r.xml r.html; exit $code";
    expect_lacks(shell_exits(1, "%s", all).out, "made-up");
    shell_exits(0, "sed -i 's/x += 4/x += 5/' cart.py");
    const char *out = shell_exits(1, "export CART_TOKEN=made-up-4242; %s", all).out;
    expect_contains(out, "x  4 (golden), 5 (now)");
    expect_lacks(out, "made-up");
}
