#pragma once

/* Godot is set to sleep this long as each frame ends. No game does, so the sleep marks the end. */
enum { FRAME_MARK_MS = 1999993 };
