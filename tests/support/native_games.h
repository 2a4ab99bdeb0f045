/* What must hold of C and C++ games under every version of an engine. */
#pragma once

#include "tests/support/played.h"

#define NATIVE_FIXTURES "$SOURCE/tests/fixtures/native/"

/* Adds `-g -o game` to a compiler's command, and runs it. */
void build_game(const char *command);
void expect_only_fault(const char *flags, const char *kind, int line, const char *path);
void expect_no_fault(const char *flags);

/* Each builds its fixture with these flags, and plays it. The last returns the rows. */
void expect_sdl_window(const char *flags);
void expect_glfw_window(const char *flags);
result expect_sfml_window(const char *flags);
