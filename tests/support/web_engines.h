/* The small games of tests/engines. */
#pragma once

/* Bundled wrong, it has one finding, at the line that says "The fault". */
void the_fault_is_found(const char *engine);
/* And bundled right, it has none. */
void only_the_fault_is_found(const char *engine);
