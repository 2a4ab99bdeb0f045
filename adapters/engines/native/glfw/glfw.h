#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine glfw;
