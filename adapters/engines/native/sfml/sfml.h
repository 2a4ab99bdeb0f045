#pragma once

#include "adapters/runtimes/native/protocol/engine.h"

extern const engine sfml;

void sfml_picture_open(void);
void sfml_describe_type(struct type *made, const char *scope);
