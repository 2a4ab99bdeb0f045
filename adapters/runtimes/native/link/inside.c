#include "adapters/runtimes/native/link/link.h"

#include <errno.h>

_Thread_local int inside;
_Thread_local bool is_game_thread;
void (*on_crossing)(bool into_game);

int enter_adapter(void) {
    if (!inside++ && is_game_thread && on_crossing)
        on_crossing(false);
    return errno;
}

void leave_adapter(const int *error) {
    if (inside == 1 && is_game_thread && on_crossing)
        on_crossing(true);
    inside--;
    errno = *error;
}
