/* A copy of the game cannot share the original's connection to X, and Godot asks X about its window
 * in every frame. So a copy connects anew, and brings the server's count of requests to the one
 * that its Xlib expects. Windows belong to the server, so all their ids still hold. */
#include "adapters/engines/godot/library/library.h"

#include <unistd.h>

enum { COUNTED_BITS = 0xffff };

static void *display;

static void *function_in(const char *library, const char *name) {
    void *loaded = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    void *function = loaded ? dlsym(loaded, name) : NULL;
    if (!function)
        give_up("%s has no %s", library, name);
    return function;
}
#define XLIB(result, name, ...) ((result(*)(__VA_ARGS__))function_in("libX11.so.6", #name))
#define XCB(result, name, ...) ((result(*)(__VA_ARGS__))function_in("libxcb.so.1", #name))

void use_display(FROM_SCRIPT) {
    display = (void *)int_of(arguments[0]);
}

void display_settle(void) {
    if (display)
        XLIB(int, XSync, void *, int)(display, false);
}

void display_reconnect(void) {
    if (!display)
        return;
    unsigned long last = XLIB(unsigned long, XNextRequest, void *)(display) - 1;
    void *connection = XCB(void *, xcb_connect, const char *, int *)(NULL, NULL);
    unsigned (*send_nothing)(void *) = XCB(unsigned, xcb_no_operation, void *);
    for (unsigned number; (number = send_nothing(connection)) && (number ^ last) & COUNTED_BITS;) {
    }
    XCB(int, xcb_flush, void *)(connection);
    dup2(XCB(int, xcb_get_file_descriptor, void *)(connection),
         XLIB(int, XConnectionNumber, void *)(display));
}
