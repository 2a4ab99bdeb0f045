/* From two takes of one second to a film that is small enough. */
#pragma once

#include "replay/film/film.h"
#include "replay/game/take.h"

rtk_outline rtk_outline_of(const rtk_take *take, size_t call, size_t row);
/* Fills in the shots, and the pixels if both takes have them. False if memory runs out. */
bool rtk_film_develop(rtk_film *film, const rtk_catalog *catalog,
                      const rtk_take *const takes[RTK_SIDES], size_t bytes);
