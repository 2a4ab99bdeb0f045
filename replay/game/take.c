#include "replay/game/take.h"

#include <stdlib.h>

rtk_value rtk_take_value(const rtk_take *take, size_t field, size_t row) {
    if (row >= take->times.count)
        return (rtk_value){0};
    size_t place = rtk_map_get(&take->places, field);
    return place == RTK_NOT_FOUND ? rtk_values_get(take->start, field)
                                  : take->values[place * take->times.count + row];
}

double rtk_take_number(const rtk_take *take, size_t field, size_t row) {
    rtk_value value = rtk_take_value(take, field, row);
    return value.kind == RTK_NUMBER ? value.number : NAN;
}

void rtk_take_free(rtk_take *take) {
    free(take->times.items);
    free(take->fields.items);
    free(take->writes.items);
    free(take->locals.items);
    free(take->ran.items);
    free(take->rolled.items);
    for (size_t i = 0; i < take->images.count; i++)
        free(take->images.items[i].rgb);
    free(take->images.items);
    free(take->values);
    rtk_map_free(&take->places);
}
