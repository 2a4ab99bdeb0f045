/* `diff --against`: plays two versions of a subject under one pacing, and says where they part. */
#pragma once

#include "replay/check/request.h"
#include "replay/check/version.h"
#include "replay/compare/compare.h"
#include "replay/game/terms.h"

/* The first row in which one part's fields differ. */
typedef struct rtk_version_parting {
    rtk_changes changes; /* Empty if there is none. The reference is the old version. */
    rtk_moment at;
    bool at_end;
} rtk_version_parting;

typedef struct rtk_against_result {
    rtk_version versions[2];
    bool same;
    bool ends_apart; /* They ran for more or fewer ticks or frames. */
    /* Fields whose whole family only one version ever has. The partings pass over these, unless
     * nothing else differs. */
    rtk_field_names added, removed;
    bool only_shape; /* Nothing else does. */
    rtk_version_parting partings[RTK_VIEW + 1];
    rtk_part first_part;
    rtk_cause
        cause; /* The write behind the first parting. Its `kind` is empty if none was sought. */
    int cause_version; /* RTK_OLD if the new version lacks that write. */
    rtk_strings unseen;

    /* What the versions of a game are played as. */
    rtk_subject games[2];
    rtk_game_terms terms;
    rtk_strings unsteady;
} rtk_against_result;

/* The request has the new version, and one pacing. `folders` are where each version's files lie,
 * resolved. False if there is no verdict; the caller frees `result` either way. */
bool rtk_check_against(const rtk_request *request, const rtk_subject *old,
                       const char *const folders[2], rtk_against_result *result, rtk_error *err);
void rtk_against_result_free(rtk_against_result *result); /* Accepts a zeroed one. */

/* Fills in `cause`, for a result that has a parting. */
bool rtk_against_explain(rtk_against_result *result, rtk_error *err);
