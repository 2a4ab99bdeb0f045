/* Games on engines from npm. They run in this machine's Chromium, and so outside Debian testing.
 * Those that are slowest to start have their right lines in the same game as their fault. */
#include "tests/support/scenario.h"
#include "tests/support/shell.h"

#include <stdlib.h>

SCRATCH_SUITE(today_pages);

static result diff(const char *engine, const char *way, int code) {
    shell_exits(0, "$SOURCE/tests/engines/bundle.sh %s %s %s", engine, way, way);
    return shell_exits(code, "retick diff %s -d 0.1 -f 60,30 --no-autoplay --json", way);
}

/* Bundled wrong, a game of tests/engines has one finding, at the line that says "The fault". */
static void the_fault_is_found(const char *engine) {
    result line = shell_exits(0, "grep -n 'The fault' $SOURCE/tests/engines/%s.ts", engine);
    result wrong = diff(engine, "wrong", 1);
    cr_expect_eq(json_array_size(json_at(wrong.out, "findings")), 1, "%s", wrong.out);
    expect_contains(string_at(wrong.out, "findings/0/file"), text_of("engines/%s.ts", engine));
    expect_number(wrong.out, "findings/0/line", strtod(line.out, NULL));
}

/* And bundled right, it has none. */
static void only_the_fault_is_found(const char *engine) {
    the_fault_is_found(engine);
    result right = diff(engine, "right", 0);
    cr_expect_eq(json_array_size(json_at(right.out, "findings")), 0, "%s", right.out);
}

Test(today_pages, p5) {
    the_fault_is_found("p5");
}

Test(today_pages, react) {
    only_the_fault_is_found("react");
}

Test(today_pages, pixi_with_a_frame_limiter) {
    the_fault_is_found("pixi_capped");
}

Test(today_pages, a_phaser_emitter) {
    the_fault_is_found("phaser_emitter");
}

Test(today_pages, a_golden_covers_what_webgl_draws) {
    shell_exits(0, "$SOURCE/tests/engines/bundle.sh three right g");
    shell_exits(0, "retick record g -d 0.1 -f 60 && retick verify g");
    expect_contains(read_file("golden/g.golden"), "field view (drawn).");
    expect_lacks(read_file("golden/g.golden"), "unsteady");
}

Test(today_pages, phaser) {
    only_the_fault_is_found("phaser");
}

Test(today_pages, three) {
    only_the_fault_is_found("three");
}

Test(today_pages, pixi) {
    only_the_fault_is_found("pixi");
}

Test(today_pages, kaplay) {
    only_the_fault_is_found("kaplay");
}
