#include "replay/run/timetable.h"

/* What the clamp cuts off goes with the last piece. */
void rtk_timetable_open_frame(rtk_timetable *table, rtk_time length, bool may_cut) {
    table->left = RTK_MIN(length, rtk_config_clamp(&table->spec->subject->config));
    table->lost = length - table->left;
    table->in_frame = true;
    table->may_cut = may_cut && !table->spec->whole_frames && !table->spec->input_waits;
}

bool rtk_timetable_follow(rtk_timetable *table, rtk_pacer *pacer) {
    rtk_time length;
    if (table->play >= table->spec->duration || !rtk_pacer_next(pacer, &length))
        return false;
    rtk_timetable_open_frame(table, length, true);
    return true;
}

/* How long a frame that starts now may last before an event cuts it. */
static rtk_time time_to_cut(rtk_timetable *table) {
    const rtk_input_events *events = table->spec->input;
    for (; table->may_cut && table->next_cut < events->count; table->next_cut++) {
        const rtk_input_event *event = &events->items[table->next_cut];
        if (event->at >= table->spec->duration)
            break;
        if (event->at > table->play && rtk_input_cuts(&event->input))
            return event->at - table->play;
    }
    return INT64_MAX;
}

static bool undoes(const rtk_input_event *later, const rtk_input_event *earlier) {
    const rtk_input *a = &earlier->input, *b = &later->input;
    return later->at > earlier->at && a->type != b->type &&
           rtk_release_type(a) == rtk_release_type(b) && strcmp(a->code, b->code) == 0;
}

/* A game that polls would see neither of two events that cancel out before one frame. */
static bool is_due(const rtk_timetable *table, size_t first) {
    const rtk_input_events *events = table->spec->input;
    size_t next = table->next_event;
    if (next == events->count || events->items[next].at > table->play)
        return false;
    for (size_t i = first; table->spec->input_waits && i < next; i++) {
        if (undoes(&events->items[next], &events->items[i]))
            return false;
    }
    return true;
}

bool rtk_timetable_next(rtk_timetable *table, rtk_piece *piece) {
    if (!table->in_frame)
        return false;
    size_t first = table->next_event;
    while (is_due(table, first))
        table->next_event++;
    rtk_time play = time_to_cut(table);
    table->in_frame = play < table->left;
    play = RTK_MIN(play, table->left);
    *piece = (rtk_piece){first, table->next_event, play + (table->in_frame ? 0 : table->lost), play,
                         table->in_frame};
    table->left -= play;
    table->play += play;
    return true;
}
