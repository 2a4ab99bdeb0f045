/* What the wall stopped a game from doing. Neither writes anything for a scenario. */
#pragma once

#include "replay/run/subject.h"
#include "replay/text/json.h"

void rtk_stopped_write_text(rtk_text *out, const rtk_subject *subject); /* Whole lines, or none. */
void rtk_stopped_write_json(rtk_json *json, const rtk_subject *subject);
