/* What the launcher and the library must agree on. */
#pragma once

/* Godot is set to sleep this long as each frame ends. No game does, so the sleep marks the end. */
enum { FRAME_MARK_MS = 1999993 };

#define HAS_C_SHARP                                                                                \
    "this Godot project has C# code, such as %s, and retick reads only GDScript; have the game "   \
    "speak retick's protocol (docs/reference/protocol.md)"
