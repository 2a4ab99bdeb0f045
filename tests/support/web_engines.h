/* The small games of tests/engines, each of which is bundled once wrong and once right. */
#pragma once

/* The wrong one has one finding, at the line that says "The fault"; the right one has none. */
void only_the_fault_is_found(const char *engine);
