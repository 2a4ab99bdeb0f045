#pragma once

/* Catches the adapter's own traps, and the game's crashes. */
void signals_open(void);
