/* Libraries from npm that skip frames, or that make a game's changes for it. They run in this
 * machine's Chromium, and so outside Debian testing. The large ones are slow to start, so each has
 * its right lines in the same game as its fault. */
#include "tests/support/shell.h"
#include "tests/support/web_engines.h"

SCRATCH_SUITE(today_pages);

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
