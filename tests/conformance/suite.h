/* What every adapter must do, tried on real games. To add an engine, describe it as engine.h says,
 * and name it in a CONFORM line of tests/cli/conformance_test.c, or of its twin in today/. */
#pragma once

#include "tests/conformance/engine.h"
#include "tests/support/shell.h"

// clang-format off
#define EACH_BEHAVIOUR(apply, suite, name) \
    apply(suite, name, every_clock_follows_the_frames) \
    apply(suite, name, a_sleep_spans_frames_until_it_is_due) \
    apply(suite, name, input_arrives_as_events_and_is_held) \
    apply(suite, name, text_and_all_of_the_mouse_arrive) \
    apply(suite, name, a_gamepad_is_there_only_if_the_input_uses_one) \
    apply(suite, name, chance_follows_the_seed_and_not_the_rate) \
    apply(suite, name, fields_have_the_names_in_the_source) \
    apply(suite, name, a_fixed_step_is_compared_tick_by_tick) \
    apply(suite, name, quitting_ends_the_run_well) \
    apply(suite, name, a_crash_shows_the_games_own_line) \
    apply(suite, name, every_experiment_is_offered) \
    apply(suite, name, a_branch_goes_on_from_the_game_and_leaves_it_as_it_was) \
    apply(suite, name, a_nudge_holds_in_its_branch_alone) \
    apply(suite, name, a_write_is_traced_to_its_line_and_that_is_covered) \
    apply(suite, name, the_picture_says_what_each_line_drew_and_where)
// clang-format on

#define DECLARE(suite, name, behaviour) void behaviour(const engine *e);
EACH_BEHAVIOUR(DECLARE, , )

#define TRY(suite, name, behaviour)                                                                \
    Test(suite, name##_##behaviour) {                                                              \
        behaviour(&name##_engine);                                                                 \
    }

#define CONFORM(suite, name) EACH_BEHAVIOUR(TRY, suite, name)

/* Once for each runtime. */
void arguments_and_locals_are_told_in_order(const runtime *r);
void a_write_under_another_name_is_the_write(const runtime *r);
void a_whole_number_can_be_nudged_to_a_fraction(const runtime *r);
void each_site_can_have_dice_of_its_own(const runtime *r);
void only_a_frame_that_spins_or_blocks_has_hung(const runtime *r);

/* These build the game too. */
void write_source(const engine *e, const char *source);
void write_small_game(const engine *e, small_game game);

/* The replies that match `wanted`, with no file names, and numbers spelt alike. The orders must end
 * with a branch. */
const char *replies_of(const runtime *r, const char *source, const char *orders,
                       const char *wanted);
/* The same command, with at most a fifth of one core. */
const char *in_a_crowd(const char *command);
