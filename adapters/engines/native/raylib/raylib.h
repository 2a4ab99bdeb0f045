#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine raylib;

void raylib_picture_open(void);
