/* An element's list of pipes, and walking distances on the network. */
#include "games/pipes/pipes.h"

void ty_pipes_plug(pipes_element *element, int pipe) {
    int port = element->pipe_count++;
    for (; port > 0 && element->pipes[port - 1] > pipe; port--)
        element->pipes[port] = element->pipes[port - 1];
    element->pipes[port] = pipe;
}

void ty_pipes_unplug(pipes_element *element, int pipe) {
    int kept = 0;
    for (int port = 0; port < element->pipe_count; port++)
        if (element->pipes[port] != pipe)
            element->pipes[kept++] = element->pipes[port];
    element->pipe_count = kept;
    if (element->in == pipe)
        element->in = PIPES_NONE;
    if (element->out == pipe)
        element->out = PIPES_NONE;
}

void ty_pipes_flood(const pipes_element *elements, const pipes_pipe *pipes, int from, int avoided,
                    uint8_t steps[PIPES_PLACES]) {
    uint8_t queue[PIPES_PLACES], beside[PIPES_MAX_PORTS];
    int count = 0;
    memset(steps, PIPES_NO_ROUTE, PIPES_PLACES);
    steps[from] = 0;
    queue[count++] = from;
    for (int next = 0; next < count; next++) {
        const int place = queue[next];
        const int neighbours = pipes_neighbours(elements, pipes, place, beside);
        for (int i = 0; i < neighbours; i++) {
            if (beside[i] != avoided && steps[beside[i]] == PIPES_NO_ROUTE) {
                steps[beside[i]] = steps[place] + 1;
                queue[count++] = beside[i];
            }
        }
    }
}
