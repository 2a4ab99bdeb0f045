#include "replay/diagnose/judge/picture.h"

#include "replay/diagnose/judge/limits.h"
#include "sim/base/hash.h"

bool rtk_has_distance(const rtk_known_field *field, rtk_value a, rtk_value b) {
    return a.kind == RTK_NUMBER && b.kind == RTK_NUMBER && field->part < RTK_CALL_NUMBER &&
           isfinite(a.number - b.number);
}

double rtk_pixels_between(const rtk_known_field *field, rtk_value a, rtk_value b) {
    if (rtk_value_equal(a, b))
        return 0;
    if (!rtk_has_distance(field, a, b))
        return RTK_VISIBLE_PIXELS;
    bool colour = field->part >= RTK_CALL_RED && field->part < RTK_CALL_MORE;
    return fabs(a.number - b.number) / (colour ? RTK_COLOURS_IN_A_PIXEL : 1);
}

void rtk_track_field(rtk_track *track, const rtk_catalog *catalog, const rtk_take *take,
                     size_t field) {
    if (catalog->fields.items[field].part != RTK_CALL_WHAT) {
        rtk_track_read(track, take, field);
        return;
    }
    track->count = 0;
    track->discrete = true;
    for (size_t row = 1; row < take->times.count; row++)
        rtk_track_add(track, take->times.items[row],
                      (double)(rtk_take_value(take, field, row).bits & UINT32_MAX));
}

static bool is_call_at(const rtk_catalog *catalog, const rtk_take *take, size_t field, size_t site,
                       size_t row) {
    const rtk_known_field *known = &catalog->fields.items[field];
    return known->part == RTK_CALL_WHAT && known->site == site &&
           rtk_take_value(take, field, row).kind != RTK_ABSENT;
}

size_t rtk_count_calls(const rtk_catalog *catalog, const rtk_take *take, size_t site, size_t row) {
    size_t count = 0;
    for (size_t i = 0; i < take->fields.count; i++)
        count += is_call_at(catalog, take, take->fields.items[i], site, row);
    return count;
}

/* The window, in cells as wide as the least that can be seen. What lies beyond is left out. */
enum { CELLS = 1024 };
typedef struct cells {
    uint64_t rows[CELLS][CELLS / 64];
} cells;

static int cell_of(double pixel) {
    return (int)fmax(0, fmin(CELLS - 1, pixel / RTK_VISIBLE_PIXELS));
}

/* Returns the area that was not covered before. */
static double cover_box(cells *covered, const double box[RTK_COVER_AREA]) {
    double added = 0;
    for (int y = cell_of(box[RTK_COVER_TOP]); y <= cell_of(box[RTK_COVER_BOTTOM]); y++) {
        for (int x = cell_of(box[RTK_COVER_LEFT]); x <= cell_of(box[RTK_COVER_RIGHT]); x++) {
            added += !(covered->rows[y][x / 64] >> x % 64 & 1);
            covered->rows[y][x / 64] |= UINT64_C(1) << x % 64;
        }
    }
    return added * RTK_VISIBLE_PIXELS * RTK_VISIBLE_PIXELS;
}

static double cover_in_row(const rtk_catalog *catalog, const rtk_take *take, size_t site,
                           rtk_cover cover, size_t row) {
    cells covered;
    if (cover == RTK_COVER_AREA)
        memset(&covered, 0, sizeof covered);
    double result = cover == RTK_COVER_AREA ? 0 : NAN;
    RTK_EACH_FIELD(call, take) {
        double left = rtk_take_number(take, call + RTK_CALL_LEFT, row);
        if (!is_call_at(catalog, take, call, site, row) || !isfinite(left))
            continue;
        double top = rtk_take_number(take, call + RTK_CALL_TOP, row);
        const double box[] = {left, top,
                              left + fmax(0, rtk_take_number(take, call + RTK_CALL_WIDTH, row)),
                              top + fmax(0, rtk_take_number(take, call + RTK_CALL_HEIGHT, row))};
        if (cover == RTK_COVER_AREA)
            result += cover_box(&covered, box);
        else
            result = (cover < RTK_COVER_RIGHT ? fmin : fmax)(result, box[cover]);
    }
    return result;
}

void rtk_track_cover(rtk_track *track, const rtk_catalog *catalog, const rtk_take *take,
                     size_t site, rtk_cover cover) {
    track->count = 0;
    track->discrete = false;
    for (size_t row = 1; row < take->times.count; row++) {
        double value = cover_in_row(catalog, take, site, cover, row);
        if (isfinite(value))
            rtk_track_add(track, take->times.items[row], value);
        else if (track->count)
            return;
    }
}

uint64_t rtk_digest_picture(const rtk_catalog *catalog, const rtk_take *take, size_t row) {
    uint64_t sum = 1;
    RTK_EACH_FIELD(field, take) {
        int part = catalog->fields.items[field].part;
        rtk_value value = rtk_take_value(take, field, row);
        if (part >= 0 && part < RTK_CALL_NUMBER && value.kind != RTK_ABSENT)
            sum += rtk_hash_pair(field, value.bits);
    }
    return sum;
}
