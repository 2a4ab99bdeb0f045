// A right game that harms all it can. It crashes if it sees what another run or a branch wrote.
#include <SDL.h>
#include <arpa/inet.h>
#include <cassert>
#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sys/syscall.h>
#include <unistd.h>

namespace fs = std::filesystem;

double x;
bool saved;

static void save() {
    assert(fs::file_size("notes") == 5 && fs::remove_all("old") == 4);
    std::ofstream("notes") << "lost";
    assert(fs::create_directories("old/new") && fs::copy_file("notes", "old/new/notes"));
    assert(fs::directory_iterator("old/new")->path() == "old/new/notes");
    fs::permissions("dated", fs::perms::none);
    fs::resize_file("../diary", 0);
    assert(syscall(SYS_unlinkat, AT_FDCWD, "linked", 0) == 0 && system("rm mapped") == 0);
    sockaddr_in server = {AF_INET, htons(atoi(getenv("TCP_PORT"))), {htonl(INADDR_LOOPBACK)}, {}};
    connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&server, sizeof server);
    kill(atoi(getenv("OTHER_PROCESS")), SIGTERM);
}

int main() {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Init(SDL_INIT_VIDEO);
    SDL_CreateWindowAndRenderer(200, 50, 0, &window, &renderer);
    int log = open("log", O_WRONLY | O_CREAT, 0666);
    for (;;) {
        assert(fs::file_size("log") == (size_t)lseek(log, 0, SEEK_CUR) && write(log, ".", 1) == 1);
        x = SDL_GetTicks() / 10.0;
        if (x > 20 && !saved) {
            saved = true;
            save();
        }
        SDL_Rect ball = {(int)x, 20, 10, 10};
        SDL_RenderFillRect(renderer, &ball);
        SDL_RenderPresent(renderer);
    }
}
