/* The program that starts a game: it refuses what cannot be checked, and preloads the adapter. */
#pragma once

#include <stdbool.h>

__attribute__((format(printf, 1, 2))) _Noreturn void refuse(const char *format, ...);

/* Refuses a program that the adapter cannot get into. True if its window needs an X display. */
bool inspect_game(const char *path);
