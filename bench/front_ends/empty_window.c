/* The baseline for the first frame: a window of the same size with nothing in it. */
#include <SDL.h>

#include "platform/window/window.h"

int main(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return 1;
    SDL_Window *window = SDL_CreateWindow("Empty", 0, 0, TY_WINDOW_WIDTH, TY_WINDOW_HEIGHT, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
    SDL_RenderClear(renderer);
    SDL_RenderPresent(renderer);
    return 0;
}
