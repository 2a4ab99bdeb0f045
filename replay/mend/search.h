#pragma once

#include "replay/mend/mend.h"

/* Tries candidates until one leaves no finding that fails, or there are no more. It gives the
 * result the best that passed both proofs, if any did, and each finding its fate. */
bool rtk_search_for_patch(rtk_mend_result *result, rtk_error *err);
