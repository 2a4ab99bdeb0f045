#include "replay/run/timetable.h"

/* What the clamp cuts off goes with the last piece. */
void rtk_timetable_open_frame(rtk_timetable *table, rtk_time length, bool may_cut) {
    table->left = RTK_MIN(length, rtk_config_clamp(&table->spec->subject->config));
    table->lost = length - table->left;
    table->in_frame = true;
    table->may_cut = may_cut && !table->spec->whole_frames;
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

bool rtk_timetable_next(rtk_timetable *table, rtk_piece *piece) {
    if (!table->in_frame)
        return false;
    const rtk_input_events *events = table->spec->input;
    size_t first = table->next_event;
    while (table->next_event < events->count && events->items[table->next_event].at <= table->play)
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
