/* 30,000 fields, of which 1,000 change in each frame. */
#include <SDL.h>

enum { CROWD = 10000, MOVING = 500 };

static struct {
    float x, y;
    int health;
} crowd[CROWD];

int main(void) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(640, 480, 0, &window, &renderer))
        return 1;
    while (!SDL_QuitRequested()) {
        float seconds = (float)SDL_GetTicks() / 1000;
        for (int i = 0; i < CROWD; i += CROWD / MOVING)
            crowd[i].x = 30 * seconds, crowd[i].y = (float)i + seconds;
        SDL_RenderPresent(renderer);
    }
    return 0;
}
