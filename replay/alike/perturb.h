/* A play, with its frames and input moved by no more than rounding moves them. */
#pragma once

#include "replay/run/spec.h"

typedef RTK_VECTOR(rtk_time) rtk_frame_lengths;

/* Those that the spec plays, as a clamp leaves them. The caller frees the list either way. */
bool rtk_list_frames(const rtk_run_spec *spec, rtk_frame_lengths *lengths, rtk_error *err);

typedef struct rtk_perturbed_play {
    rtk_pacing *pacing;
    rtk_input_events input;
    rtk_time duration;
} rtk_perturbed_play;

typedef struct rtk_perturbation_plan {
    size_t perturbation; /* Each from 1 up is another; 0 is none. */
    size_t from,
        until; /* The first frame that is perturbed, from 0, and the first not to be played. */
} rtk_perturbation_plan;

/* The caller frees `play` either way. */
bool rtk_perturb_play(const rtk_run_spec *spec, const rtk_frame_lengths *lengths,
                      rtk_perturbation_plan plan, rtk_perturbed_play *play, rtk_error *err);
void rtk_perturbed_play_free(rtk_perturbed_play *play);
