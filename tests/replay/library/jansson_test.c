/* A program that links libretick may use Jansson too, with an allocator of its own. */
#include "replay/clip/clip_file.h"
#include "tests/support/shell.h"

#include <stdlib.h>
#include <string.h>

SCRATCH_SUITE(jansson);

static int taken, returned;

static void *take(size_t size) {
    taken++;
    return malloc(size);
}

static void give_back(void *memory) {
    returned++;
    free(memory);
}

Test(jansson, a_clip_is_parsed_with_the_programs_own_allocator) {
    const char *text = read_file(RETICK_SOURCE "/scenarios/clips/walk.esanim");
    json_set_alloc_funcs(take, give_back);
    rtk_error err;
    rtk_clip_file *file = rtk_clip_file_parse(text, strlen(text), "walk.esanim", &err);
    cr_assert_not_null(file, "%s", err.message);
    cr_expect_gt(taken, returned);
    rtk_clip_file_destroy(file);
    cr_expect_eq(taken, returned);
}

Test(jansson, the_libraries_never_set_the_allocator) {
    const char *needs = shell_exits(0, "nm -u " RETICK_BUILD "/libretick.a " RETICK_BUILD
                                       "/libretick.so | grep ' json_'")
                            .out;
    expect_contains(needs, "json_loadb");
    expect_lacks(needs, "json_set_alloc_funcs");
}
