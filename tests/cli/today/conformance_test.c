/* The suite of tests/conformance, on Debian testing's engines. */
#include "tests/conformance/suite.h"

TODAY_SUITE(today_conformance);

CONFORM(today_conformance, love)
CONFORM(today_conformance, pyglet)
CONFORM(today_conformance, godot)

#define IN_GDSCRIPT(behaviour)                                                                     \
    Test(today_conformance, godot_##behaviour) {                                                   \
        behaviour(&gdscript_runtime);                                                              \
    }

IN_GDSCRIPT(arguments_and_locals_are_told_in_order)
IN_GDSCRIPT(a_whole_number_can_be_nudged_to_a_fraction)
IN_GDSCRIPT(each_site_can_have_dice_of_its_own)
