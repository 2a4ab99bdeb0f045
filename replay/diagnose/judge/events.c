/* A line may be right, and only run at other times or read what another set at other times. */
#include "replay/diagnose/judge/effect.h"

static double time_of(const rtk_take *take, const rtk_write *write) {
    return take->times.items[write->row];
}

const rtk_write *rtk_first_lone_write(const rtk_take *take, const rtk_take *twin,
                                      const rtk_write *like, double frame) {
    RTK_EACH_LIKE(write, take, like) {
        double time = time_of(take, write), window = rtk_window_at(time, frame);
        bool is_lone = time + window <= rtk_take_length(twin);
        RTK_EACH_LIKE(other, twin, like) {
            is_lone &= fabs(time_of(twin, other) - time) > window;
        }
        if (is_lone)
            return write;
    }
    return NULL;
}

/* From that place on; or the count of writes. */
static size_t next_write(const rtk_take *take, size_t field, size_t place) {
    while (place < take->writes.count && take->writes.items[place].field != field)
        place++;
    return place;
}

static size_t count_writes(const rtk_take *take, size_t field, size_t end) {
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += take->writes.items[i].field == field;
    return count;
}

const rtk_write *rtk_event_before_parting(const rtk_take *const takes[2], size_t field) {
    size_t at[2] = {0, 0}, alike = 0;
    for (;; at[0]++, at[1]++, alike++) {
        for (int side = 0; side < 2; side++) {
            if ((at[side] = next_write(takes[side], field, at[side])) == takes[side]->writes.count)
                return NULL;
        }
        if (!rtk_value_equal(takes[0]->writes.items[at[0]].after,
                             takes[1]->writes.items[at[1]].after))
            break;
    }
    for (int side = 0; alike && side < 2; side++) {
        const rtk_take *take = takes[side];
        for (size_t i = at[side]; i-- > 0;) {
            size_t input = take->writes.items[i].field;
            if (count_writes(take, input, at[side]) >
                    count_writes(takes[!side], input, at[!side]) &&
                count_writes(take, input, take->writes.count) < rtk_take_last(take))
                return &take->writes.items[i];
        }
    }
    return NULL;
}
