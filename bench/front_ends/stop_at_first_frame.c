/* Preloaded into a program, this prints a byte and ends it once its first frame is shown. So the
 * very program that people run is timed, from before its libraries are loaded. */
#include <SDL.h>
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

void SDL_RenderPresent(SDL_Renderer *renderer) {
    void (*present)(SDL_Renderer *) = NULL;
    void *found = dlsym(RTLD_NEXT, "SDL_RenderPresent");
    memcpy(&present, &found, sizeof found);
    present(renderer);
    _exit(write(STDOUT_FILENO, "!", 1) == 1 ? 0 : 1);
}
