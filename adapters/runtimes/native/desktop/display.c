#include "adapters/runtimes/native/desktop/display.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* A secret for any host and display, so that no other user of the machine can connect. */
static char *write_authority(void) {
    static const char head[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
    char *path, secret[16];
    FILE *file =
        asprintf(&path, "%s/Xauthority", getenv("RETICK_OWN")) < 0 ? NULL : fopen(path, "w");
    if (!file || getrandom(secret, sizeof secret, 0) != sizeof secret ||
        !fwrite(head, sizeof head - 1, 1, file) || !fwrite(secret, sizeof secret, 1, file) ||
        fclose(file) != 0)
        return NULL;
    return path;
}

bool start_display(void) {
    char *authority = write_authority(), name[16] = ":", screen[32];
    snprintf(screen, sizeof screen, "%dx%dx24", XVFB_WIDTH, XVFB_HEIGHT);
    int ready[2];
    pid_t server = authority && pipe(ready) == 0 ? fork() : -1;
    if (server < 0)
        return false;
    if (server == 0) {
        dup2(ready[1], STDOUT_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        const char *own = getenv("RETICK_OWN");
        if (!own || chdir(own) != 0)
            _exit(1);
        /* Only an abstract socket is left, so a server that is killed leaves no file behind. */
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-auth", authority, "-nolisten", "tcp",
               "-nolisten", "unix", "-noreset", "-screen", "0", screen, NULL);
        _exit(1);
    }
    close(ready[1]);
    FILE *answer = fdopen(ready[0], "r");
    if (!answer || !fgets(name + 1, sizeof name - 1, answer))
        return false;
    fclose(answer);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, 1);
    setenv("XAUTHORITY", authority, 1);
    free(authority);
    return true;
}
