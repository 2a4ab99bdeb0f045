/* Libraries from npm that skip frames, or that make a game's changes for it. They run in this
 * machine's Chromium, and so outside Debian testing. */
#include "tests/support/shell.h"
#include "tests/support/web_engines.h"

SCRATCH_SUITE(today_pages);

Test(today_pages, p5) {
    only_the_fault_is_found("p5");
}

Test(today_pages, react) {
    only_the_fault_is_found("react");
}

Test(today_pages, pixi_with_a_frame_limiter) {
    only_the_fault_is_found("pixi_capped");
}

Test(today_pages, a_phaser_emitter) {
    only_the_fault_is_found("phaser_emitter");
}
