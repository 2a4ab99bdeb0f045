#include "replay/game/game.h"

#include "replay/os/os.h"
#include "sim/base/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BY_PROTOCOL                                                                                \
    "have the game speak retick's protocol (docs/reference/protocol.md) and name it in a "         \
    "scenario's `command`"
#define NO_ADAPTER                                                                                 \
    "retick has no adapter for that; " BY_PROTOCOL ", or write the logic in doubt as a Lua "       \
    "scenario (retick init)"
#define NAME_THE_PROGRAM "and name the program, or a plugin's .so"
#define LIST(...)                                                                                  \
    (const char *const[]) {                                                                        \
        __VA_ARGS__, NULL                                                                          \
    }

typedef struct project {
    const char *name, *remedy;
    const char *const *marks;   /* Patterns, in lower case, of what lies at its top. */
    const char *const *sources; /* Those of its other files. */
} project;

/* The first that fits is meant, so an engine comes before the build tool of its language. A source
 * that lies in no project is taken for the last that has its pattern. */
static const project projects[] = {
    {"a Unity project", NO_ADAPTER, LIST("projectsettings"),
     LIST("*.cs", "*.unity", "*.csproj", "*.sln")},
    {"an Unreal project", NO_ADAPTER, LIST("*.uproject"), LIST("*.cpp", "*.h", "*.umap")},
    {"a part of a Godot project", "name the folder that holds its project.godot",
     LIST("project.godot"), LIST("*.gd", "*.tscn", "*.pck", "*.cs", "*.csproj")},
    {"a GameMaker project", NO_ADAPTER, LIST("*.yyp"), LIST("*.gml", "*.yy")},
    {"a Defold project", NO_ADAPTER, LIST("game.project"), LIST("*.script", "*.collection")},
    {"a PICO-8 or TIC-80 cartridge", NO_ADAPTER, LIST("*.p8", "*.tic"), LIST("*.p8.png")},
    {"a .NET project", NO_ADAPTER, LIST("*.csproj", "*.fsproj", "*.mgcb"),
     LIST("*.cs", "*.fs", "*.sln", "*.slnx")},
    {"a Java or Kotlin project", NO_ADAPTER, LIST("pom.xml", "build.gradle*", "*.jar"),
     LIST("*.java", "*.kt")},
    {"a Go project", NO_ADAPTER, LIST("go.mod"), LIST("*.go")},
    {"a Rust project",
     "if it is on SDL, raylib, GLFW or SFML, run 'cargo build' and name the program in "
     "target/debug; on any other engine, " BY_PROTOCOL,
     LIST("cargo.toml"), LIST("*.rs")},
    {"a CMake project",
     "build it with 'cmake -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build "
     "build', " NAME_THE_PROGRAM,
     LIST("cmakelists.txt"), LIST("*.c", "*.cc", "*.cpp", "*.cxx", "*.h", "*.hpp")},
    {"a Node server",
     "retick plays pages, and starts no server; name the index.html of a page that runs by "
     "itself, or, to check the server's own loop, " BY_PROTOCOL,
     LIST("server.js", "server.mjs", "server.cjs", "server.ts"), LIST("package.json")},
    {"the source of a page",
     "build it with source maps ('npm run build'), and name the folder that then holds index.html",
     LIST("vite.config.*", "webpack.*", "rollup.config.*", "tsconfig.json"),
     LIST("package.json", "*.js", "*.ts", "*.tsx", "*.jsx", "*.vue", "*.svelte")},
    {"JavaScript, and not a page",
     "name the index.html that loads it, after any build; for a program that Node runs, such as a "
     "server, " BY_PROTOCOL,
     LIST("package.json"), LIST("*.js", "*.mjs", "*.cjs")},
    {"C or C++ source", "build it with -g -O0, " NAME_THE_PROGRAM,
     LIST("meson.build", "premake5.lua", "xmake.lua", "*.vcxproj", "*.c", "*.cc", "*.cpp"),
     LIST("*.cxx", "*.h", "*.hpp", "makefile")},
    {"a Windows program", "name the game's source, or a debug build of it for Linux", LIST("*.exe"),
     LIST("*.dll")},
};

static bool matches_any(const char *const *patterns, const char *name) {
    char lower[FILENAME_MAX];
    size_t length = 0;
    for (; name[length] && length < sizeof lower - 1; length++)
        lower[length] = (char)tolower((unsigned char)name[length]);
    lower[length] = '\0';
    while (*patterns && !rtk_pattern_matches(*patterns, lower))
        patterns++;
    return *patterns;
}

/* Looks `depth` folders down, too. */
static bool has_mark(const project *kind, const char *folder, int depth) {
    rtk_strings names = {0};
    rtk_error ignored;
    bool found = false;
    rtk_list_folder(folder, &names, &ignored);
    for (size_t i = 0; !found && i < names.count; i++) {
        char *path = rtk_path_join(folder, names.items[i]);
        found = matches_any(kind->marks, names.items[i]) ||
                (depth && path && rtk_is_folder(path) && has_mark(kind, path, depth - 1));
        free(path);
    }
    rtk_strings_free(&names);
    return found;
}

static bool lies_in(const project *kind, const char *file) {
    char *folder = rtk_path_resolve(file);
    bool found = false;
    for (char *slash; !found && folder && (slash = strrchr(folder, '/')) && slash > folder;) {
        *slash = '\0';
        found = has_mark(kind, folder, 0);
    }
    free(folder);
    return found;
}

static const project *project_of_folder(const char *folder) {
    for (int depth = 0; depth <= 1; depth++) {
        for (const project *kind = projects; kind < projects + RTK_COUNT(projects); kind++) {
            if (has_mark(kind, folder, depth))
                return kind;
        }
    }
    return NULL;
}

static const project *project_of_file(const char *file) {
    const project *last = NULL;
    for (const project *kind = projects; kind < projects + RTK_COUNT(projects); kind++) {
        if (matches_any(kind->marks, rtk_path_name(file)))
            return kind;
        if (matches_any(kind->sources, rtk_path_name(file)) && lies_in(last = kind, file))
            return kind;
    }
    return last;
}

bool rtk_refuse_unplayable(const char *path, rtk_error *err) {
    const project *kind = rtk_is_folder(path) ? project_of_folder(path) : project_of_file(path);
    return !kind || rtk_fail_at(err, path, 0, "this is %s; %s", kind->name, kind->remedy);
}
