/* A gamepad's buttons and axes, in SDL's order, which the native adapter relies on. */
#pragma once

#include <stddef.h>

static const char *const pad_buttons[] = {"a",
                                          "b",
                                          "x",
                                          "y",
                                          "back",
                                          "guide",
                                          "start",
                                          "leftstick",
                                          "rightstick",
                                          "leftshoulder",
                                          "rightshoulder",
                                          "dpup",
                                          "dpdown",
                                          "dpleft",
                                          "dpright",
                                          NULL};
static const char *const pad_axes[] = {"leftx",       "lefty",        "rightx", "righty",
                                       "triggerleft", "triggerright", NULL};
