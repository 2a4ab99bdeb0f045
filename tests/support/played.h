/* The fields of a real game, frame by frame, for the adapters' tests. */
#pragma once

#include "tests/support/shell.h"

/* Runs `retick run ARGUMENTS`, which must succeed, and returns its rows with every field. */
result play_game(const char *arguments);

/* The value of a field at the end of a frame, as compact JSON, or "absent". */
const char *field_after(result rows, int frame, const char *path);

#define expect_field(rows, frame, path, value)                                                     \
    cr_expect_str_eq(field_after(rows, frame, path), value, "%s after frame %d is %s, not %s",     \
                     path, frame, field_after(rows, frame, path), value)
