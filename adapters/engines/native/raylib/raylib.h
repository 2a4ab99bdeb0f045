#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine raylib;

typedef struct vector {
    float x, y;
} vector;

void raylib_input_open(void);
void raylib_picture_open(void);
