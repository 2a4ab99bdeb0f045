/* Which of a game's frames look the same to a golden. */
#pragma once

/* A letter for each frame of an adapter's lines, from 'a' on: the same for the same picture. Frames
 * before the first with two calls are left out. */
const char *pictures_in(const char *lines);
/* Plays the game once, for as many frames as `letters` has. */
void expect_pictures(const char *game, const char *letters);
