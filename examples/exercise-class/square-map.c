/* A start on BotMod's exercise, with a slip: it takes every map to be as wide as it is high. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[200];
    int x = 0, y = 0, side = -1;
    while (fgets(line, sizeof line, stdin) && strcmp(line, "play\n") != 0) {
        if (side >= 0 || strcmp(line, "map:\n") == 0)
            side++;
        (void)sscanf(line, "robot: %d,%d", &x, &y);
    }
    while (fgets(line, sizeof line, stdin)) {
        y -= strcmp(line, "up\n") == 0 && y > 0;
        y += strcmp(line, "down\n") == 0 && y < side - 1;
        x -= strcmp(line, "left\n") == 0 && x > 0;
        x += strcmp(line, "right\n") == 0 && x < side - 1;
        printf("state at=%d,%d\n", x, y);
    }
    return 0;
}
