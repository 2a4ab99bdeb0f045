/* Where a golden sees the order of two drawing calls. */
#include "tests/support/pictures.h"
#include "tests/support/shell.h"

#include <string.h>

#define RED " 0 255 0 0 255"
#define BLUE " 0 0 0 255 255"
#define SKY "rectangle\t\t0 0 800 600" BLUE
#define SHIP "rectangle\t\t10 10 20 20" RED

static bool shows(const char *one, const char *other) {
    const char *seen = pictures_in(text_of("hello 1 test\ndrew a:1\t%1$s\ndrew a:2\t%2$s\ndone\n"
                                           "drew a:7\t%1$s\ndrew a:7\t%2$s\ndone\n"
                                           "drew a:1\t%2$s\ndrew a:2\t%1$s\ndone\n",
                                           one, other));
    cr_assert(strcmp(seen, "aaa") == 0 || strcmp(seen, "aab") == 0, "%s", seen);
    return seen[2] == 'b';
}

Test(layers, a_thing_that_is_covered_shows) {
    cr_expect(shows(SKY, SHIP));
    cr_expect(shows(SHIP, "rectangle\t\t10 10 20 20" BLUE));
    cr_expect(shows(SHIP, "rectangle\t\t31 31 -20 -20" BLUE));
    cr_expect(shows(SHIP, "rectangle outline\t\t10 10 20 20" BLUE "\t1"));
    cr_expect(shows(SHIP, "clear\t\t0 0 0 0" RED));
    cr_expect(shows(SKY, "text\t\"Score\"\t0 0 0 0" RED));
    cr_expect(shows(SKY, "points\t\t5 5 0 0" RED));
    cr_expect(shows("1f\t\t0 0 9 9" RED, "2f\t\t0 0 9 9" RED));
    cr_expect(shows("1f\t\t0 0 9 9" RED " 0 0", "1f\t\t0 0 9 9" RED " 9 0"));
    cr_expect(shows(SKY "\t\tcanvas", SHIP "\t\tcanvas"));
}

Test(layers, things_that_lie_apart_do_not) {
    cr_expect_not(shows(SHIP, "circle\t\t99 10 20 20" BLUE));
    cr_expect_not(shows(SHIP, "circle\t\t10 99 20 20" BLUE));
    cr_expect_not(shows(SHIP, "circle\t\t28 28 20 20" BLUE));
    cr_expect_not(shows(SHIP, "rectangle outline\t\t0 0 40 40" BLUE "\t1"));
    cr_expect_not(shows(SHIP, "line\t\t0 0 99 99" BLUE));
    cr_expect_not(shows(SKY, SHIP "\t\tcanvas"));
    cr_expect_not(shows(SKY "\t\t-", SHIP "\t\t-"));
    cr_expect_not(shows(SKY, "uniform\t\t0 0 0 0 0 9"));
    cr_expect_not(shows(SHIP, "clear\t\"A title\"\t"));
}

Test(layers, nor_do_things_that_mix_the_same_either_way) {
    cr_expect_not(shows(SHIP, "circle\t\t12 12 9 9 0 255 0 0 99"));
    cr_expect_not(shows(SHIP, "text font9\t\"Score\"\t12 12 0 0" RED));
    cr_expect_not(shows("1f\t\t0 0 9 9" RED, "1f\t\t1 1 9 9" RED));
    cr_expect_not(shows("1f add\t\t0 0 9 9" RED, "circle add\t\t0 0 9 9" BLUE));
}
