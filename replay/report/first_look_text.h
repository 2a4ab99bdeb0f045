/* What a first look after an edit has shown. */
#pragma once

#include "replay/check/first_look.h"
#include "replay/text/style.h"

/* One line, with no line's end. */
void rtk_first_answer_write(rtk_text *out, const rtk_first_answer *answer, const rtk_style *style);
