/* A ball that falls alike at any frame rate. */
#include <SDL.h>

typedef struct ball {
    float x, y;
} ball;

static void fall(ball *moved, float dt) {
    moved->x += 40 * dt;
    moved->y += 120 * dt;
}

int main(void) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(640, 480, 0, &window, &renderer))
        return 1;
    ball red = {20, 0};
    for (Uint32 last = SDL_GetTicks(); !SDL_QuitRequested();) {
        Uint32 now = SDL_GetTicks();
        fall(&red, (float)(now - last) / 1000);
        last = now;
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, 255, 0, 0, 255);
        SDL_RenderFillRectF(renderer, &(SDL_FRect){red.x, red.y, 16, 16});
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
    return 0;
}
