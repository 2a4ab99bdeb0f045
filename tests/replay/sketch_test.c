#include "replay/hunt/sketch.h"

#include "replay/hunt/candidates.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define MS RTK_MILLISECOND

static const rtk_grid grid = {"50", 20 * MS, 50 * MS, 2 * RTK_SECOND, .from = 0};

static void expect_frames(rtk_odd_frame *odd, size_t count, const int *milliseconds) {
    rtk_error err;
    rtk_grid brief = grid;
    brief.duration = 200 * MS;
    rtk_pacing *pacing = rtk_sketch_render(&(rtk_sketch){odd, count, count}, &brief, "", &err);
    rtk_pacer pacer = rtk_pacer_start(pacing);
    rtk_time length;
    for (; *milliseconds >= 0; milliseconds++) {
        cr_assert(rtk_pacer_next(&pacer, &length));
        cr_expect_eq(length, *milliseconds * MS, "frame %d", (int)pacer.frame);
    }
    cr_expect_not(rtk_pacer_next(&pacer, &length));
    rtk_pacing_destroy(pacing);
}

Test(sketch, an_odd_frame_keeps_its_place_and_leaves_no_sliver) {
    expect_frames((rtk_odd_frame[]){{43 * MS, 0}, {98 * MS, 300 * MS}}, 2,
                  (int[]){23, 20, 0, 15, 20, 20, 300, 20, 20, 20, -1});
}

Test(sketch, a_name_places_its_hitches_in_wall_time_with_few_digits) {
    rtk_odd_frame odd[] = {{500 * MS, 300 * MS}, {1210 * MS, 7 * MS}};
    rtk_sketch sketch = {odd, 2, 2};
    rtk_text name = {0}, words = {0};
    cr_assert(rtk_sketch_name(&name, &sketch, &grid));
    rtk_sketch_describe(&words, &sketch, &grid);
    cr_expect_str_eq(name.items, "50+hitch=300ms@0.5s+hitch=7ms@1.46s");
    cr_expect_str_eq(words.items,
                     "50 FPS with one 300 ms frame at 0.5 s and one 7 ms frame at 1.21 s");
    rtk_text_free(&name);
    rtk_text_free(&words);
}

Test(sketch, reading_and_rendering_any_candidate_gives_its_frames_back) {
    int64_t spots[] = {0, 99};
    rtk_candidates candidates = {&grid, 1, .spots = {spots, 2, 2}};
    rtk_sketch sketch = {0};
    rtk_error err;
    for (size_t i = 0; i < 600; i++) {
        rtk_pacing *pacing = rtk_candidate(&candidates, i, &err);
        cr_assert(rtk_sketch_read(&sketch, &grid, pacing, &err));
        rtk_pacing *again = rtk_sketch_render(&sketch, &grid, "", &err);
        rtk_pacer a = rtk_pacer_start(pacing), b = rtk_pacer_start(again);
        bool same = true;
        for (rtk_time at = 0, x = 0, y; same && at < grid.duration; at += RTK_MIN(x, grid.clamp))
            same = rtk_pacer_next(&a, &x) && rtk_pacer_next(&b, &y) && x == y;
        cr_assert(same, "candidate %zu", i);
        rtk_pacing_destroy(pacing);
        rtk_pacing_destroy(again);
    }
    free(sketch.items);
}
