/* A copy of a spec with one member changed is the run of a subject that declares that value. */
#include "replay/check/rules.h"
#include "replay/scenario/scenario.h"
#include "sim/lua/load.h"
#include "tests/support/shell.h"

SCRATCH_SUITE(spec);

static void load(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source) {
    rtk_lua_load(sim, subject->path, rtk_text_string(source), source->count);
}

typedef struct changes {
    int64_t seed;            /* Or 0. */
    rtk_input_events *input; /* Or NULL. */
} changes;

static uint64_t hash_of(const char *source, const char *declarations, changes changed) {
    write_file("s.lua", text_of("scenario { %s, %s", declarations, source));
    rtk_error err;
    rtk_subject subject = {.path = "s.lua", .open = rtk_open_sim, .load = load, .timeout = 10};
    cr_assert(rtk_subject_describe(&subject, &err) && rtk_subject_complete(&subject, &err), "%s",
              err.message);
    rtk_pacing *pacing = rtk_pacing_parse("50", &err);
    rtk_run_spec spec = rtk_spec_of(&subject, pacing, RTK_SECOND / 5);
    spec.seed = changed.seed ? changed.seed : spec.seed;
    spec.input = changed.input ? changed.input : spec.input;
    rtk_tape tape = {0};
    cr_assert(rtk_tape_record(&spec, &tape, &err), "%s", err.message);
    cr_assert(tape.outcome.has_data && !tape.outcome.failed);
    uint64_t hash = tape.outcome.hash;
    rtk_tape_free(&tape);
    rtk_pacing_destroy(pacing);
    rtk_subject_free(&subject);
    return hash;
}

static void expect_seed_and_input_to_count(const char *source) {
    const char *usual = "seed = 3, input = { { at = 0.05, keydown = 'KeyA' } }";
    uint64_t first = hash_of(source, usual, (changes){0});

    uint64_t reseeded = hash_of(source, usual, (changes){.seed = 8});
    cr_expect_neq(reseeded, first);
    cr_expect_eq(reseeded, hash_of(source, "seed = 8, input = { { at = 0.05, keydown = 'KeyA' } }",
                                   (changes){0}));

    rtk_input_event later = {.at = RTK_SECOND / 8, .input = {.type = RTK_KEYDOWN, .code = "KeyA"}};
    uint64_t delayed = hash_of(
        source, usual, (changes){.input = &(rtk_input_events){.items = &later, .count = 1}});
    cr_expect_neq(delayed, first);
    cr_expect_eq(delayed, hash_of(source, "seed = 3, input = { { at = 0.125, keydown = 'KeyA' } }",
                                  (changes){0}));
}

Test(spec, a_scenario_takes_its_seed_and_input_from_the_spec) {
    expect_seed_and_input_to_count(
        "}\nlocal s = { roll = math.random() }\n"
        "system 's' { state = s, updateFixed = function() s.held = Input.down 'KeyA' end }");
}

Test(spec, a_game_takes_its_seed_and_input_from_the_spec) {
    write_file("game.sh", "exec 3<\"$RETICK_IN\" 4>\"$RETICK_OUT\"\n"
                          "echo hello 1 sh >&4\n"
                          "while read -r verb rest <&3; do case $verb in\n"
                          "  seed) echo \"set roll $rest\" >&4;;\n"
                          "  keydown) echo 'set held true' >&4;;\n"
                          "  start|frame) echo done >&4;;\n"
                          "esac; done\n");
    expect_seed_and_input_to_count("command = { 'sh', 'game.sh' } }");
}
