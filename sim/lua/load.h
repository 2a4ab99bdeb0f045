/* Scenarios written in Lua 5.4. The manual is docs/reference/scenarios.md. */
#pragma once

#include "sim/binding.h"

/* Binds a new Lua state to `sim` and runs the scenario's top level. `path` names it in messages.
 * An error goes into the sim's status. The sim owns the state. */
void rtk_lua_load(rtk_sim *sim, const char *path, const char *source, size_t length);
