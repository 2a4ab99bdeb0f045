/* A wrong and a right game on each engine from npm. They try no C that other tests do not, so the
 * sanitized build leaves them out. */
#include "tests/support/scenario.h"
#include "tests/support/shell.h"
#include "tests/support/web_engines.h"

#ifndef __SANITIZE_ADDRESS__
SCRATCH_SUITE(web_engines);

Test(web_engines, a_source_above_the_page_is_named_by_its_own_path) {
    write_file("dist/index.html", "<canvas id=c></canvas><script src=../src/game.js></script>");
    write_file("src/game.js", "let x = 0;\n"
                              "requestAnimationFrame(function frame() {\n"
                              "  x += 5;\n"
                              "  c.getContext('2d').fillRect(x, 10, 5, 5);\n"
                              "  requestAnimationFrame(frame);\n"
                              "});\n");
    result found = shell_exits(1, "retick diff dist -d 0.1 -f 60,30 --no-autoplay --json");
    cr_expect_str_eq(string_at(found.out, "findings/0/file"), "src/game.js");
    expect_number(found.out, "findings/0/line", 3);
}

Test(web_engines, a_golden_covers_what_webgl_draws) {
    shell_exits(0, "$SOURCE/tests/engines/bundle.sh three right g");
    shell_exits(0, "retick record g -d 0.1 -f 60 && retick verify g");
    expect_contains(read_file("golden/g.golden"), "field view (drawn).");
    expect_lacks(read_file("golden/g.golden"), "unsteady");
}

Test(web_engines, phaser) {
    only_the_fault_is_found("phaser");
}

Test(web_engines, three) {
    only_the_fault_is_found("three");
}

Test(web_engines, pixi) {
    only_the_fault_is_found("pixi");
}

Test(web_engines, kaplay) {
    only_the_fault_is_found("kaplay");
}
#endif
