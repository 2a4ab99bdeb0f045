/* Plays a patch in the copy, for the two proofs. */
#pragma once

#include "replay/check/alike.h"
#include "replay/mend/mend.h"

/* Start with a zeroed one, with `result` set, and free it either way. */
typedef struct rtk_prover {
    rtk_mend_result *result;
    rtk_original *original;
    rtk_nodes patched;   /* The roots of the scripts that the copy has other text for. */
    rtk_subject subject; /* In the copy. */
    bool is_open;
    const char *objection; /* To the last patch that failed, as a clause. */
} rtk_prover;

typedef enum rtk_proof { RTK_PROOF_BROKEN, RTK_PROOF_FAILS, RTK_PROOF_HOLDS } rtk_proof;

/* Each sets `err` if it is broken, and `objection` if it fails. Setting a patch up builds it too,
 * and the other two then play that patch. */
rtk_proof rtk_prover_set_up(rtk_prover *prover, const rtk_patch *patch, rtk_error *err);
rtk_proof rtk_prover_alike(rtk_prover *prover, rtk_strictness strictness, rtk_error *err);
/* It holds if there is a verdict, whatever that is. The caller frees `check` either way. */
rtk_proof rtk_prover_check(rtk_prover *prover, rtk_diff_result *check, rtk_error *err);
/* Gives the result its footage: the moment of a finding in the original, and then in the patch. */
bool rtk_prover_film(rtk_prover *prover, rtk_finding *finding, rtk_error *err);
void rtk_prover_free(rtk_prover *prover);
