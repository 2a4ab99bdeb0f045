#include "replay/diagnose/study/study.h"

#include "replay/os/os.h"
#include "sim/base/hash.h"

#include <stdlib.h>

bool rtk_study_check(rtk_study *study, bool ok) {
    if (!ok)
        rtk_trunk_fail(&study->trunk, NULL);
    return ok;
}

const rtk_take *rtk_study_play(rtk_study *study, const rtk_experiment *experiment) {
    static const rtk_take nothing = {.ending = RTK_QUIT};
    if (rtk_was_interrupted())
        return &nothing;
    const rtk_take *take = rtk_experiment_play(experiment, &study->trunk);
    study->drew |= take->drew;
    return take;
}

const rtk_take *rtk_follow(rtk_study *study, const rtk_followed *followed, rtk_leg leg) {
    leg.detail = RTK_SEE_FOLLOWED;
    return RTK_PLAY(study, followed, .hurried = !leg.cadence, .legs = {leg});
}

uint64_t rtk_family(const rtk_study *study, size_t field) {
    const rtk_known_field *known = rtk_study_field(study, field);
    return rtk_is_drawn(known)
               ? rtk_hash_string(rtk_catalog_site_name(&study->catalog, known->site))
               : known->family;
}

bool rtk_is_size(const rtk_study *study, size_t field) {
    return rtk_ends_with(rtk_study_field(study, field)->path, ".length");
}

static size_t count_in(const rtk_map *map, uint64_t key) {
    size_t count = rtk_map_get(map, key);
    return count == RTK_NOT_FOUND ? 0 : count;
}

bool rtk_has_trait(const rtk_study *study, size_t field, rtk_trait trait) {
    return count_in(&study->traits, field) & trait;
}

void rtk_give_trait(rtk_study *study, size_t field, rtk_trait trait) {
    rtk_study_check(study,
                    rtk_map_put(&study->traits, field, count_in(&study->traits, field) | trait));
}

void rtk_leave_out(rtk_study *study, size_t field, const char *reason) {
    if (rtk_is_drawn(rtk_study_field(study, field)) || rtk_has_trait(study, field, RTK_IS_LEFT_OUT))
        return;
    rtk_give_trait(study, field, RTK_IS_LEFT_OUT);
    rtk_omission omission = {rtk_copy(rtk_study_field(study, field)->path), reason};
    if (!rtk_study_check(study,
                         omission.path && RTK_PUSH(&study->result->diagnosis.left_out, omission)))
        free(omission.path);
}

size_t rtk_tries(const rtk_study *study, rtk_topic topic, uint64_t key) {
    return count_in(&study->tries, rtk_hash_pair(topic, key));
}

bool rtk_may_try(rtk_study *study, rtk_topic topic, uint64_t key, size_t most) {
    size_t tries = rtk_tries(study, topic, key);
    return tries < most &&
           rtk_study_check(study, rtk_map_put(&study->tries, rtk_hash_pair(topic, key), tries + 1));
}

bool rtk_may_examine(rtk_study *study, size_t suspects) {
    double seconds =
        rtk_seconds(study->trunk.now - study->trunk.spec.subject->from) / (double)study->lanes;
    bool may = (double)study->trunk.work < RTK_WORK_AT_START + RTK_WORK_EACH_SECOND * seconds;
    study->result->cut += may ? 0 : suspects;
    return may;
}

uint64_t rtk_since_new_code(const rtk_study *study, uint64_t key) {
    return rtk_hash_pair(key, study->trunk.frame ? study->trunk.mirror.ran.count : 0);
}

rtk_line rtk_line_of(rtk_study *study, size_t site) {
    rtk_line line;
    rtk_study_check(study, rtk_line_parse(&line, study->trunk.spec.subject,
                                          rtk_catalog_site_name(&study->catalog, site)));
    return line;
}
