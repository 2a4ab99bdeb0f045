/* How much of the game's own code the reference ran. */
#pragma once

#include "replay/diagnose/game/study.h"

void rtk_measure_coverage(rtk_study *study); /* From the last list that the trunk was given. */
