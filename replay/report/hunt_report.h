/* A finished hunt, for people and for programs. What a find does is told by a diff. */
#pragma once

#include "replay/hunt/hunt.h"
#include "replay/text/json.h"
#include "replay/text/style.h"

/* What was found or how much was tried, with no line break at the end. */
void rtk_hunt_write_text(rtk_text *out, const rtk_hunt *hunt, const rtk_hunt_result *find,
                         const rtk_style *style);
/* Adds its members to the object that is open. */
void rtk_hunt_write_json(rtk_json *json, const rtk_hunt *hunt, const rtk_hunt_result *find);
