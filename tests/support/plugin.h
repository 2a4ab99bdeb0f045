#pragma once

#include "tests/support/shell.h"

#define PUBLIC_HEADERS "-I$SOURCE/sim/include -I$SOURCE/replay/include"

/* Builds a file of tests/fixtures as game.so. */
static inline void build_plugin(const char *fixture, const char *flags) {
    shell_exits(0,
                "cc -shared -fPIC -ffp-contract=off " PUBLIC_HEADERS
                " $SOURCE/tests/fixtures/%s %s -o game.so",
                fixture, flags);
}
