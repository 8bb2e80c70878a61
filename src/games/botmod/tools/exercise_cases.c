/* Cases aimed at the corners of BotMod's rules. */
#include "games/botmod/tools/exercise.h"

#define LEVEL(power, robot, base, people, rows)                                                    \
    "power: " power "\nrobot: " robot "\nbase: " base "\npeople: " people "\nmap:\n" rows
#define PLENTY "{400 500 600 700 800 900}"
#define ANY_BUILD "build {wheels tracks skis} {small medium large}/"
#define WITH_BAY(bay) "build {wheels tracks skis} " bay "/"

const ty_aimed_case ty_botmod_move_cases[] = {
    {LEVEL("150", "0,0", "2,1", "3,0", "GGRI\nGIRG"), ANY_BUILD "right/down/down/left"},
    /* Each edge, of a wide map and of a tall one. */
    {LEVEL(PLENTY, "1,1", "2,1", "3,0 4,0", "GRIGR\nIGRIG\nRIGRI"),
     ANY_BUILD "up/up/left/left/down/left/down/down"},
    {LEVEL(PLENTY, "3,1", "2,1", "0,2 1,2", "GRIGR\nIGRIG\nRIGRI"),
     ANY_BUILD "right/right/down/down/up/up/up/right"},
    {LEVEL(PLENTY, "1,1", "1,2", "0,4 1,4", "GRI\nIGR\nRIG\nGRI\nIGR"),
     ANY_BUILD "left/left/up/up/right/up/right/right"},
    {LEVEL(PLENTY, "1,3", "1,2", "0,0 1,0", "GRI\nIGR\nRIG\nGRI\nIGR"),
     ANY_BUILD "down/down/right/right/left/left/left/down"},
    /* Over people and the base, with the bay full. */
    {LEVEL(PLENTY, "0,0", "3,0", "1,0 2,0 5,0", "GRIGRI"),
     WITH_BAY("small") "right/right/right/right/left/up/down"},
    /* Squares with two digits. */
    {LEVEL(PLENTY, "11,0", "0,0", "22,1", "GRIGRIGRIGRIGRIGRIGRIGR\nIGRIGRIGRIGRIGRIGRIGRIG"),
     ANY_BUILD "left/down/right/right/right"},
    {0},
};

/* Onto each terrain from another, over a person and the base, and into an edge. */
#define PRICES(build)                                                                              \
    {                                                                                              \
        LEVEL(PLENTY, "0,0", "2,1", "3,0 0,1", "GRIG\nIGRR"),                                      \
            "build " build "/right/right/right/up/down/left/left"                                  \
    }

const ty_aimed_case ty_botmod_power_cases[] = {
    {LEVEL("150", "0,0", "2,1", "0,1", "GRIG\nIGRR"), "build wheels medium/right/right/up/right"},
    PRICES("wheels small"),
    PRICES("wheels medium"),
    PRICES("wheels large"),
    PRICES("tracks small"),
    PRICES("tracks medium"),
    PRICES("tracks large"),
    PRICES("skis small"),
    PRICES("skis medium"),
    PRICES("skis large"),
    /* A move before the build; another traction, and another bay, after it. */
    {LEVEL(PLENTY, "1,0", "0,1", "2,1", "GRI\nIGR"), "right/down/left/" ANY_BUILD "down/up"},
    {LEVEL(PLENTY, "0,0", "0,1", "2,1", "GGI\nIGR"),
     "build wheels small/build skis small/right/build wheels large/right"},
    /* To the last drop, and past it by one and by more. */
    {LEVEL("3", "0,0", "3,0", "4,0", "GRGGG"), "build wheels small/right/right"},
    {LEVEL("{1 2}", "0,0", "2,0", "3,0", "GIGG"), "build {wheels tracks} {small large}/right"},
    {LEVEL("5", "0,0", "3,0", "4,0", "GIRGG"), "build tracks small/right/right"},
    {0},
};

/* In each of these someone is never fetched. */
const ty_aimed_case ty_botmod_rescue_cases[] = {
    {LEVEL("150", "0,0", "3,0", "1,0 2,0 0,1", "GGRG\nGIIG"),
     WITH_BAY("small") "right/right/right/left"},
    /* One more than each bay holds, who is fetched afterwards. */
    {LEVEL(PLENTY, "1,0", "4,0", "0,0 3,0 2,0", "GRIGR"),
     WITH_BAY("small") "right/right/right/left/right"},
    {LEVEL(PLENTY, "1,0", "5,0", "4,0 0,0 2,0 3,0", "GRIGRI"),
     WITH_BAY("medium") "right/right/right/right/left/right"},
    {LEVEL(PLENTY, "1,0", "6,0", "2,0 3,0 4,0 5,0 0,0", "GRIGRIG"),
     WITH_BAY("large") "right/right/right/right/right/left/left/right/right"},
    /* Over an emptied square; into an edge there; onto the base with nobody, twice. */
    {LEVEL(PLENTY, "1,0", "4,0", "2,0 0,0", "GRIGR"),
     WITH_BAY("large") "right/up/right/left/right/right/right/left/right"},
    /* In a person's and the base's row and column, and on their squares with x and y swapped. */
    {LEVEL(PLENTY, "0,0", "2,0", "1,2 3,2", "GRIG\nIGRI\nRIGR"),
     WITH_BAY("medium") "right/down/right/down/left/left/up/up/right/right"},
    /* A robot that starts on the base; and a second build, which brings no more seats. */
    {LEVEL(PLENTY, "1,0", "1,0", "2,0 3,0 0,0", "GRIG"),
     WITH_BAY("small") "build wheels large/right/right/left/left"},
    /* The move that uses up the power still picks up, and still unloads. */
    {LEVEL("2", "1,0", "3,0", "2,0 0,0", "GGIG"), "build tracks small/right"},
    {LEVEL("4", "1,0", "3,0", "2,0 0,0", "GGIG"), "build tracks small/right/right"},
    /* Many people, on squares with two digits. */
    {LEVEL(PLENTY, "11,0", "10,0", "0,0 1,0 2,0 3,0 4,0 5,0 6,0 7,0 8,0 9,0 12,0 13,0",
           "GRIGRIGRIGRIGRIGRIGRIGR"),
     WITH_BAY("large") "right/right/left/left/left/left"},
    {0},
};

const ty_aimed_case ty_botmod_result_cases[] = {
    {LEVEL("150", "0,0", "2,0", "1,0", "GRG"), ANY_BUILD "right/right"},
    /* The base with nobody, and with some; everyone on board; and a win with several at once. */
    {LEVEL(PLENTY, "0,0", "1,0", "2,0 3,0", "GRIG"),
     WITH_BAY("small") "right/right/left/right/right/left/left"},
    {LEVEL(PLENTY, "0,0", "4,0", "1,0 2,0 3,0", "GRIGR"),
     WITH_BAY("large") "right/right/right/right"},
    {LEVEL(PLENTY, "0,0", "6,0", "1,0 2,0 3,0 4,0 5,0", "GRIGRIG"),
     WITH_BAY("large") "right/right/right/right/right/right/left/right/left/left/right/right"},
    /* One drop left is no loss, even if no move is that cheap, nor is a refused move. */
    {LEVEL("2", "0,0", "3,0", "4,0", "GGGGG"), "build wheels small/right/right"},
    {LEVEL("4", "0,0", "3,0", "4,0", "GRIGG"), "build tracks small/right/up/right"},
    /* Out of power on the winning move, exactly and with less than it costs. */
    {LEVEL("3", "0,0", "2,0", "1,0", "GGR"), "build wheels small/right/right"},
    {LEVEL("4", "0,0", "2,0", "1,0", "GGR"), "build tracks small/right/right"},
    /* Out of power with everyone on board, and on the base with someone left. */
    {LEVEL("{2 3}", "0,0", "2,0", "1,0", "GIG"), "build wheels small/right"},
    {LEVEL("{5 6}", "1,0", "3,0", "2,0 0,0", "GGRI"), "build tracks small/right/right"},
    {0},
};
