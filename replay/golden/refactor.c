/* A history's hash covers the field's path. So a new field is an old one if its changes, hashed
 * under the old path, give the golden's hash in every run. */
#include "replay/golden/refactor.h"

#include "replay/game/drawn_fields.h"
#include "sim/base/hash.h"

#include <stdlib.h>

static const char DIGITS[] = "0123456789";

/* A field that the golden does not know. */
typedef struct stranger {
    const rtk_field_name *name;
    char *family;
    size_t next_kin; /* The next of its family; or RTK_NOT_FOUND. */
    bool leads, is_claimed;
} stranger;

typedef struct search {
    const rtk_golden *golden;
    rtk_history_run *replays;
    size_t count;
    rtk_field_names others;
    stranger *strangers; /* One for each of those. */
    rtk_text scratch;
} search;

static int by_field(const void *a, const void *b) {
    const rtk_logged_change *first = a, *second = b;
    return first->path_hash != second->path_hash ? RTK_ORDER(first->path_hash, second->path_hash)
                                                 : RTK_ORDER(first->row, second->row);
}

/* The log is sorted. Returns the index of the field's first change, or of what follows. */
static size_t find_changes(const rtk_history_run *replay, uint64_t path_hash) {
    size_t low = 0, high = replay->log.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (replay->log.items[middle].path_hash < path_hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t hash_as(const rtk_history_run *replay, const char *path, const char *old_path) {
    uint64_t own = rtk_hash_string(path), old = rtk_hash_string(old_path), sum = 0;
    for (size_t i = find_changes(replay, own);
         i < replay->log.count && replay->log.items[i].path_hash == own; i++) {
        rtk_logged_change change = replay->log.items[i];
        change.path_hash = old;
        sum += rtk_history_term(change);
    }
    return sum;
}

/* The member of the family that has the numbers of `path`. */
static const char *member_like(rtk_text *out, const char *family, const char *path) {
    rtk_text_truncate(out, 0);
    for (; *family; family++) {
        path += *family == '*' ? strcspn(path, DIGITS) : 0;
        size_t digits = *family == '*' ? strspn(path, DIGITS) : 0;
        rtk_text_add(out, digits ? path : family, digits ? digits : 1);
        path += digits;
    }
    return rtk_text_string(out);
}

static size_t next_member(const search *s, const rtk_field_name *name, size_t member) {
    return name->group ? s->strangers[member].next_kin : RTK_NOT_FOUND;
}

/* For a group, the stranger stands for its whole family. */
static bool does_as(search *s, size_t first, size_t name_index) {
    const rtk_field_name *name = &s->golden->names.items[name_index];
    for (const rtk_history_run *replay = s->replays; replay < s->replays + s->count; replay++) {
        uint64_t sum = 0;
        for (size_t i = first; i != RTK_NOT_FOUND; i = next_member(s, name, i)) {
            const char *path = s->strangers[i].name->path;
            if (!s->strangers[i].is_claimed)
                sum +=
                    hash_as(replay, path,
                            name->group ? member_like(&s->scratch, name->path, path) : name->path);
        }
        if (sum != replay->recorded->items[name_index].hash)
            return false;
    }
    return true;
}

static size_t shared_letters(const char *a, const char *b) {
    size_t lengths[] = {strlen(a), strlen(b)}, most = RTK_MIN(lengths[0], lengths[1]), start = 0,
           end = 0;
    while (start < most && a[start] == b[start])
        start++;
    while (start + end < most && a[lengths[0] - end - 1] == b[lengths[1] - end - 1])
        end++;
    return start + end;
}

/* Of several that do alike, such as constants, the one with the nearest name. */
static size_t find_heir(search *s, size_t name_index) {
    const rtk_field_name *name = &s->golden->names.items[name_index];
    size_t best = RTK_NOT_FOUND, most = 0;
    for (size_t i = 0; i < s->others.count; i++) {
        const stranger *one = &s->strangers[i];
        size_t likeness =
            1 + shared_letters(name->path, name->group ? one->family : one->name->path);
        if (likeness > most && one->name->part == name->part &&
            (name->group ? one->leads : !one->is_claimed) && does_as(s, i, name_index)) {
            best = i;
            most = likeness;
        }
    }
    return best;
}

static bool list_strangers(search *s) {
    rtk_map last_kin = {0};
    bool ok = (s->strangers = calloc(s->others.count + 1, sizeof *s->strangers));
    for (size_t i = 0; ok && i < s->others.count; i++) {
        rtk_write_family(&s->scratch, s->others.items[i].path);
        uint64_t key = rtk_hash_string(rtk_text_string(&s->scratch)) + s->others.items[i].part;
        size_t before = rtk_map_get(&last_kin, key);
        s->strangers[i] = (stranger){&s->others.items[i], rtk_copy(rtk_text_string(&s->scratch)),
                                     RTK_NOT_FOUND, .leads = before == RTK_NOT_FOUND};
        if (before != RTK_NOT_FOUND)
            s->strangers[before].next_kin = i;
        ok = s->strangers[i].family && rtk_map_put(&last_kin, key, i);
    }
    rtk_map_free(&last_kin);
    return ok;
}

typedef enum fate { KEPT, GONE, CHANGED } fate;

static fate fate_of(const search *s, size_t name) {
    bool is_kept = true, is_gone = !rtk_is_picture_path(s->golden->names.items[name].path);
    for (const rtk_history_run *replay = s->replays; replay < s->replays + s->count; replay++) {
        is_kept &= replay->histories.items[name].hash == replay->recorded->items[name].hash;
        is_gone &= replay->histories.items[name].hash == 0;
    }
    return is_kept ? KEPT : is_gone ? GONE : CHANGED;
}

/* Single fields go first, as a group takes all that is left of a family. */
static bool find_renames(rtk_refactor *refactor, search *s, bool of_groups) {
    for (size_t index = 0; refactor->is_innocent && index < s->golden->names.count; index++) {
        const rtk_field_name *name = &s->golden->names.items[index];
        if (name->group != of_groups || fate_of(s, index) == KEPT)
            continue;
        size_t heir = fate_of(s, index) == GONE ? find_heir(s, index) : RTK_NOT_FOUND;
        refactor->is_innocent = heir != RTK_NOT_FOUND;
        if (!refactor->is_innocent)
            break;
        for (size_t i = heir; i != RTK_NOT_FOUND; i = next_member(s, name, i))
            s->strangers[i].is_claimed = true;
        char *to = rtk_copy(of_groups ? s->strangers[heir].family : s->strangers[heir].name->path);
        if (!to || !RTK_PUSH(&refactor->renamed, (rtk_rename){name, to})) {
            free(to);
            return false;
        }
    }
    return true;
}

/* Shared by bullets[9].x and bullets[10].x, but not by x1 and x2. */
static uint64_t hash_but_for_indexes(const char *path) {
    uint64_t hash = 0;
    while (*path) {
        hash = rtk_hash_pair(hash, (unsigned char)*path);
        path += 1 + (strchr("[#.", *path) ? strspn(path + 1, DIGITS) : 0);
    }
    return hash;
}

static bool comes_late(const search *s, const char *path) {
    uint64_t own = rtk_hash_string(path);
    for (const rtk_history_run *replay = s->replays; replay < s->replays + s->count; replay++) {
        size_t first = find_changes(replay, own);
        if (first < replay->log.count && replay->log.items[first].path_hash == own &&
            replay->log.items[first].row > 1)
            return true;
    }
    return false;
}

/* A further member of a known family is a change in play. With no picture to show otherwise, so may
 * be any field that appears during play. */
static bool judge_additions(rtk_refactor *refactor, const search *s) {
    rtk_map known = {0};
    rtk_field_names added = {0};
    bool ok = true, has_picture = false;
    for (size_t i = 0; ok && i < s->golden->names.count; i++) {
        has_picture |= rtk_is_picture_path(s->golden->names.items[i].path);
        ok = rtk_map_put(&known, hash_but_for_indexes(s->golden->names.items[i].path), 0);
    }
    for (size_t i = 0; ok && i < s->others.count; i++)
        ok = !s->strangers[i].is_claimed ||
             rtk_map_put(&known, hash_but_for_indexes(s->others.items[i].path), 0);
    for (size_t i = 0; ok && refactor->is_innocent && i < s->others.count; i++) {
        const rtk_field_name *name = &s->others.items[i];
        if (s->strangers[i].is_claimed)
            continue;
        refactor->is_innocent =
            !rtk_is_picture_path(name->path) &&
            rtk_map_get(&known, hash_but_for_indexes(name->path)) == RTK_NOT_FOUND &&
            (has_picture || !comes_late(s, name->path));
        ok = rtk_names_add(&added, name->path, name->part, false);
    }
    ok = ok && rtk_names_group(&refactor->added, &added);
    rtk_map_free(&known);
    rtk_names_free(&added);
    return ok;
}

bool rtk_refactor_find(rtk_refactor *refactor, const rtk_golden *golden, const rtk_run_match *runs,
                       const rtk_run_spec *specs, size_t count, int jobs, rtk_error *err) {
    search s = {golden, calloc(count + 1, sizeof *s.replays), .count = count};
    if (!s.replays)
        return rtk_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        s.replays[i] =
            (rtk_history_run){.spec = specs[i],
                              .last = {runs[i].recorded->tick_count, runs[i].recorded->frame_count},
                              .recorded = &runs[i].recorded->histories,
                              .span = golden->field_span,
                              .logs_others = true};
    bool ok = rtk_histories_play(s.replays, count, &golden->names, jobs, &s.others, err);
    for (size_t i = 0; i < count; i++)
        RTK_SORT(&s.replays[i].log, by_field);
    refactor->is_innocent = s.others.count > 0;
    ok = ok && ((list_strangers(&s) && find_renames(refactor, &s, false) &&
                 find_renames(refactor, &s, true) && judge_additions(refactor, &s) &&
                 !s.scratch.failed) ||
                rtk_fail_memory(err));
    if (!ok || !refactor->is_innocent)
        rtk_refactor_free(refactor);
    for (size_t i = 0; i < count; i++) {
        rtk_histories_free(&s.replays[i].histories);
        free(s.replays[i].log.items);
    }
    for (size_t i = 0; s.strangers && i < s.others.count; i++)
        free(s.strangers[i].family);
    free(s.strangers);
    free(s.replays);
    rtk_names_free(&s.others);
    rtk_text_free(&s.scratch);
    return ok;
}

void rtk_refactor_free(rtk_refactor *refactor) {
    for (size_t i = 0; i < refactor->renamed.count; i++)
        free(refactor->renamed.items[i].to);
    free(refactor->renamed.items);
    rtk_names_free(&refactor->added);
    *refactor = (rtk_refactor){0};
}
