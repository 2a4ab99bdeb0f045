/* The usual easings. Each curve is given as it eases in; the other two forms are mirrors of that.
 */
#include "sim/kernel.h"

#define THREE_WAYS(curve) "easeIn" curve, "easeOut" curve, "easeInOut" curve

enum { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE };
enum { IN, OUT, IN_OUT, FORMS };

const char *const rtk_ease_names[] = {"linear",
                                      THREE_WAYS("Quad"),
                                      THREE_WAYS("Cubic"),
                                      THREE_WAYS("Quart"),
                                      THREE_WAYS("Quint"),
                                      THREE_WAYS("Sine"),
                                      THREE_WAYS("Expo"),
                                      THREE_WAYS("Circ"),
                                      THREE_WAYS("Back"),
                                      THREE_WAYS("Elastic"),
                                      THREE_WAYS("Bounce"),
                                      THREE_WAYS(""),
                                      NULL};

static const double PI = 3.14159265358979323846;
static const double OVERSHOOT = 1.70158; /* Takes the curve a tenth past its end. */

/* The height of a ball dropped from 1, each of whose three bounces is half as long as the last. */
static double ball_height(double t) {
    double since_apex = t * 2.75, half_arc = 1;
    for (int bounce = 0; bounce < 3 && since_apex > half_arc; bounce++) {
        since_apex -= half_arc * 1.5;
        half_arc /= 2;
    }
    return half_arc * half_arc - since_apex * since_apex;
}

/* The customary in-out forms swing wider and slower, to make up for being half the size. */
static double ease_in(int curve, double t, bool halved) {
    switch (curve) {
    case CUBIC:
        return t * t * t;
    case QUART:
        return t * t * t * t;
    case QUINT:
        return t * t * t * t * t;
    case SINE:
        return 1 - rtk_cos(t * PI / 2);
    case EXPO:
        return t > 0 ? rtk_pow(2, 10 * (t - 1)) : 0;
    case CIRC:
        return 1 - sqrt(1 - t * t);
    case BACK:
        return t * t * (t + OVERSHOOT * (halved ? 1.525 : 1) * (t - 1));
    case ELASTIC:
        return ease_in(EXPO, t, halved) * rtk_cos((t - 1) * 2 * PI / (halved ? 0.45 : 0.3));
    case BOUNCE:
        return ball_height(1 - t);
    default:
        return t * t;
    }
}

double rtk_ease(int ease, double progress) {
    if (ease == 0 || progress <= 0)
        return progress;
    int curve = (ease - 1) / FORMS, form = (ease - 1) % FORMS;
    if (form == IN)
        return ease_in(curve, progress, false);
    if (form == OUT)
        return 1 - ease_in(curve, 1 - progress, false);
    return progress < 0.5 ? ease_in(curve, 2 * progress, true) / 2
                          : 1 - ease_in(curve, 2 - 2 * progress, true) / 2;
}
