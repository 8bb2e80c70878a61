/* Cases aimed at the corners of Pipes' rules. Most give a turn many steps, to keep them short. */
#include "games/pipes/tools/exercise.h"

#define SET(key, value) #key ": " value "\n"
#define SUPPLIES(pipes, pumps) SET(pipe_every, pipes) SET(pump_every, pumps)
#define STEPS(count) SUPPLIES("0", "0") SET(actions, count)
#define TEAMS(plumbers, saboteurs) "plumbers: " plumbers "\nsaboteurs: " saboteurs "\n"

#define SPRING(details) "spring: S at 0,0 " details "\n"
#define PUMP_A(details) "pump: A at 3,0 " details "\n"
#define PUMP_Z(details) "pump: Z at 3,3 " details "\n"
#define CISTERN(details) "cistern: C at 6,0 " details "\n"
#define SECOND_CISTERN(details) "cistern: D at 6,3 " details "\n"
#define PIPE(details) "pipe: " details "\n"

/* From the spring S by sa to the pump A, and on by ac to the cistern C. */
#define LINE SPRING("") PUMP_A("in sa out ac") CISTERN("") PIPE("sa S A") PIPE("ac A C")
/* The same, closed into a ring by a pipe straight from the cistern to the spring. */
#define RING LINE PIPE("cs C S")
/* Two pumps side by side, joined by m. Z is listed first, against the alphabet. */
#define TWO_PUMPS(z, a)                                                                            \
    SPRING("")                                                                                     \
    PUMP_Z(z)                                                                                      \
    PUMP_A(a) CISTERN("") PIPE("sa S A") PIPE("sz S Z") PIPE("m A Z capacity 3") PIPE("ac A C")

#define ROUND "end/end/end/end/"
#define OTHERS_END "end/end/end/"

const ty_aimed_case ty_pipes_turns_cases[] = {
    {STEPS("2") LINE TEAMS("C C", "S S"), ROUND "end"},
    {STEPS("3") LINE TEAMS("C C A", "S S"), ROUND ROUND "end/end"},
    {STEPS("2") LINE TEAMS("C C", "S S A A"), ROUND ROUND},
    {STEPS("2") LINE TEAMS("C C A A", "S S"), ROUND ROUND},
    {STEPS("4") LINE TEAMS("C C A", "S S A A"), ROUND ROUND},
    {STEPS("2") LINE TEAMS("C C A A", "S S A A"), ROUND ROUND "end"},
    {0},
};

const ty_aimed_case ty_pipes_walk_cases[] = {
    {STEPS("2") LINE TEAMS("S A", "C C"), "move sa/move A/move A/move ac"},
    /* Every move that the network doesn't allow, none of which is a step. */
    {STEPS("3") LINE TEAMS("S A", "C C"),
     "move A/move S/move ac/move sa/move ac/move C/move sa/move S/move sa"},
    /* Against the flow, through a cistern and a spring, for as many steps as the level gives. */
    {STEPS("5") RING TEAMS("A A", "C C"), "move ac/move C/move cs/move S/move sa/move ac/move A"},
    /* A pipe that a foe, and a friend, stands on; and once they have left. */
    {STEPS("2") LINE TEAMS("A A", "A A"),
     "move sa/end/move sa/move ac/move C/move sa/move ac/move C/end/move S/end/end/end/move sa"},
    /* Steps that weren't used are lost, and `end` as the last step ends just one turn. */
    {STEPS("3") LINE TEAMS("S A", "C A"), "end/move ac/move C/end/move sa/move S/move sa/end/"
                                          "move sa/end/move ac/move A/move ac"},
    /* Everyone starts somewhere else. */
    {STEPS("2") TWO_PUMPS("", "") TEAMS("S Z A", "A C S Z"), "end/end/move sz/move S/end"},
    {0},
};

const ty_aimed_case ty_pipes_water_cases[] = {
    {STEPS("2") LINE TEAMS("A C", "S S"), "end/end/end/end/direct ac sa"},
    /* A thing's own size and the level's, until the tank is full and the output holds it back. */
    {STEPS("2") SPRING("") PUMP_A("tank 7 in sa out ac") CISTERN("") PIPE("sa S A capacity 5")
         PIPE("ac A C capacity 1") TEAMS("A C", "S S"),
     ROUND "end"},
    {STEPS("2") SET(capacity, "{3 4}") SET(tank, "{9 10 11}") SPRING("") PUMP_A("ports 3 in sa")
         CISTERN("") PIPE("sa A S capacity 12") PIPE("ac C A") TEAMS("A C", "S S"),
     ROUND "direct sa ac/end/end"},
    /* With no input it only empties; a closed pipe stays as it is. */
    {STEPS("2") TWO_PUMPS("out m", "tank 3 in sa") TEAMS("A C", "S S"),
     ROUND "direct m ac/end/end/end"},
    /* One pump further each turn, whichever is listed first. */
    {STEPS("2") TWO_PUMPS("in sz out m", "in m out ac") TEAMS("A C", "S S"), ROUND "end"},
    {STEPS("2") TWO_PUMPS("in m out sz", "in sa out m") TEAMS("A C", "S S"), ROUND "end"},
    /* Two pumps fill one pipe; and two draw from one. */
    {STEPS("2") TWO_PUMPS("in sz out m", "in sa out m") TEAMS("A C", "S S"), "end/end/end"},
    {STEPS("5") TWO_PUMPS("in sz out m", "") TEAMS("S Z", "S S"),
     "end/end/direct m sz/move m/move A/direct m ac/end/end"},
    /* Several springs and cisterns, and pipes with no pump at all. A cistern drinks before a pump.
     */
    {STEPS("2") SPRING("") "spring: T at 0,3\n" PUMP_A("in ac") CISTERN("") SECOND_CISTERN("")
         PIPE("st S T") PIPE("sc S C capacity 3") PIPE("dt D T") PIPE("ac A C") PIPE("tc T C")
             PIPE("cd C D") TEAMS("A C", "S S"),
     "end/end/end"},
    {STEPS("2") LINE TEAMS("S A", "S S"), "end/end/direct ac sa/end/end"},
    /* Each way to direct wrongly, and then a saboteur who does it right. */
    {STEPS("3") TWO_PUMPS("in sz out m", "in sa out ac") TEAMS("A C", "A S"),
     "direct m m/direct sz m/direct m sz/move m/direct sa ac/move Z/direct sz m/direct m sa/"
     "direct m sa/end/direct ac sa/end/direct sa sz"},
    {STEPS("2") RING TEAMS("C C", "S S"),
     "direct ac cs/move ac/direct ac cs/move A/direct sa cs/end"},
    {0},
};

const ty_aimed_case ty_pipes_leaks_cases[] = {
    {STEPS("3") LINE TEAMS("A A", "S S"), "end/move sa/puncture/move S/move sa/repair/end"},
    /* Who may puncture, and what; who may repair, and what. */
    {STEPS("4") LINE TEAMS("A C", "A S"),
     "repair/move sa/puncture/repair/move S/repair/end/"
     "puncture/move ac/puncture/puncture/repair/move A/end/repair/move ac/repair/repair/end"},
    /* A leak beside a cistern delivers nothing, and is filled again. */
    {STEPS("3") LINE TEAMS("A A", "C C"), "end/move ac/puncture/move C/end/end/end"},
    /* Loose pipes: at a spring, as an output and as an input, and to walk on. */
    {STEPS("3") SPRING("") PUMP_A("in sa out x") CISTERN("") PIPE("sa S A") PIPE("ac A C")
         PIPE("x A - capacity 3") PIPE("y S -") TEAMS("A A", "S S"),
     "move x/move C/move A/end/end/end/direct x ac/end/end"},
    /* A pump and a spring that fill one leaking pipe: the pump goes first. */
    {STEPS("3") TWO_PUMPS("in m out sz", "in sa out m") TEAMS("A A", "S S"),
     "end/move sz/puncture/move S/end/end"},
    /* A broken pump keeps its water, can be directed, and only a plumber on it mends it. */
    {STEPS("3") SPRING("") PUMP_A("in sa out ac") CISTERN("") PIPE("sa S A capacity 3")
         PIPE("ac A C capacity 1") TEAMS("A S", "A A"),
     "end/end/break A/repair/move sa/repair/move S/repair/direct ac sa/direct sa ac/end/"
     "repair/repair/end/end"},
    /* Breaking is no step, also just before the last one. Only the pump named breaks. */
    {STEPS("2") TWO_PUMPS("in sz out m", "in m out ac") TEAMS("A Z", "S S"),
     "end/move sz/break A/move S/repair/break Z/repair/end"},
    /* Mending a pump leaves its pipe leaking, and the other way round. */
    {STEPS("5") LINE TEAMS("S A", "S S"),
     "end/move sa/puncture/move S/end/break A/repair/break A/move sa/repair/move A/end"},
    /* With two steps a turn, it shows which of those lines are steps. */
    {STEPS("2") LINE TEAMS("A A", "A A"),
     "repair/move sa/repair/puncture/move S/break A/puncture/repair/move ac/repair/puncture/"
     "repair/break A/repair/end/end/puncture/move C/end/move ac/repair"},
    {0},
};

const ty_aimed_case ty_pipes_ends_cases[] = {
    {STEPS("4") RING TEAMS("A C", "S S"), "detach ac/move sa/move S/attach"},
    /* A first end and a second, an input and an output. Putting it back restores no direction. */
    {STEPS("9") RING TEAMS("A C", "S S"), "detach sa/attach/detach ac/attach/end/end"},
    {STEPS("9") RING PIPE("x A C") TEAMS("A C", "S S"),
     "detach x/attach/move ac/move C/detach ac/move x/move A/attach/drop/end/end"},
    /* The other end's pump keeps its direction, and what the pipe held is spilled. */
    {STEPS("2") TWO_PUMPS("in sz out m", "in m out ac") TEAMS("S A", "S S"),
     "end/end/detach m/end/end"},
    {STEPS("2") RING TEAMS("S C", "S S"), "end/end/detach ac/end/end"},
    /* Each way to detach wrongly. */
    {STEPS("9") RING PIPE("x A -") PIPE("y A S") TEAMS("A C", "A S"),
     "detach cs/detach x/move ac/detach ac/move A/detach y/detach ac/drop/end/detach ac/end"},
    /* Each way to grab wrongly, as from where the end was dropped. */
    {STEPS("9") RING PIPE("x A -") PIPE("y A -") TEAMS("A A", "A A"),
     "drop/grab ac/move x/grab x/move A/grab y/grab x/move ac/drop/move C/grab y/end/grab x/end/"
     "grab y/end/end/move ac/move A/grab y/grab x"},
    /* Each way to attach wrongly. A loose pipe takes up a port, and detaching frees one. */
    {STEPS("9") SET(ports, "2") SPRING("") PUMP_A("ports 3") CISTERN("") PIPE("sa S A")
         PIPE("ac A C") PIPE("x A -") PIPE("y C -") TEAMS("A C", "S S"),
     "attach/grab x/attach/move ac/attach/move C/attach/move ac/move A/move sa/move S/attach/"
     "detach x/attach/end"},
    {STEPS("4") SPRING("ports 2") PUMP_A("") CISTERN("ports 2") PIPE("sa S A") PIPE("ac A C")
         PIPE("cs C S") PIPE("x A -") TEAMS("A S", "S S"),
     "grab x/move sa/move S/attach/end/end/detach cs/end/end/attach/end"},
    /* The pipe in one's own hand, in another's, and after a drop. */
    {STEPS("4") LINE PIPE("x A -") TEAMS("A A", "A A"),
     "grab x/move x/end/move x/move A/end/move x/move A/end/end/drop/move x"},
    /* From under someone's feet: they can leave only by the other end. */
    {STEPS("2") RING TEAMS("A A", "A A"), "move sa/end/end/detach sa/end/end/move A/move S"},
    /* No other route; one of many pipes; none over a free end; and the option off. */
    {STEPS("4") LINE TEAMS("A C", "S S"), "detach sa/detach ac/end/end/detach ac/end"},
    {STEPS("4") SPRING("") PUMP_A("") PUMP_Z("") CISTERN("") SECOND_CISTERN("") PIPE("sa S A")
         PIPE("ca C A") PIPE("cd C D") PIPE("zd Z D") PIPE("sz S Z") TEAMS("S D", "S S"),
     "detach sa/end/end/detach cd/detach zd/end"},
    {STEPS("4") TWO_PUMPS("", "") TEAMS("A A", "S S"), "detach ac/detach m/drop/detach sa/end"},
    {STEPS("4") SET(keep_connected, "off") LINE TEAMS("A C", "S S"),
     "detach sa/end/end/detach ac/end"},
    /* A route counts though it leaks, is stood on, and runs through a broken pump. */
    {STEPS("2") RING TEAMS("S C", "S S"), "end/move sa/puncture/break A/detach cs/end"},
    /* With two steps a turn, it shows which lines are steps. Two free ends make no route. */
    {STEPS("2") LINE PIPE("x A -") PIPE("y A S") PIPE("z C -") TEAMS("A A", "A A"),
     "grab x/detach y/grab x/attach/move x/move ac/direct sa y/detach y/grab x/drop/attach/end/"
     "direct sa ac/detach ac/detach x/detach z/grab x/grab ac/grab z/attach/drop/detach y/end/"
     "attach/move C/attach/end/drop/detach x"},
    {STEPS("2") LINE PIPE("x A -") PIPE("z C -") TEAMS("A C", "S S"), "detach ac/grab x/drop"},
    {STEPS("2") SET(keep_connected, "off") LINE PIPE("x A -") TEAMS("A C", "S S"),
     "detach x/detach ac/attach"},
    {0},
};

const ty_aimed_case ty_pipes_camping_cases[] = {
    {STEPS("2") LINE TEAMS("S C", "C C"), "move sa/end/" OTHERS_END "end/move A/move sa/end"},
    /* Work on the pipe comes first, but not last. */
    {STEPS("2") LINE TEAMS("C C", "S S"), "end/move sa/end/" OTHERS_END "puncture/end/move A"},
    {STEPS("2") LINE PIPE("x S -") TEAMS("C S", "S C"),
     "end/move sa/puncture/grab x/end/end/end/move A/end/move sa/end/" OTHERS_END
     "drop/repair/move S"},
    {STEPS("3") LINE PIPE("x S -") TEAMS("C S", "S C"),
     "end/move sa/puncture/move A/grab x/move sa/end/" OTHERS_END "repair/drop/end/move S"},
    /* Not back from either end, however late in the turn; but onto another pipe, and ending there.
     */
    {STEPS("8") RING TEAMS("S C", "C C"),
     "move sa/end/" OTHERS_END "move S/move cs/move C/move ac/move A/move sa/move ac/end"},
    /* The next seat may step onto it, and so may the same seat a round later. */
    {STEPS("3") LINE TEAMS("S C", "A C"),
     "move sa/end/" OTHERS_END "move S/end/move sa/move A/end/end/end/move sa/end"},
    /* A last step elsewhere is free, and so is one on a pipe that was reached in this turn. */
    {STEPS("2") LINE TEAMS("S C", "C C"),
     "move sa/end/move ac/puncture/end/end/move A/direct ac sa"},
    {STEPS("3") LINE TEAMS("C C", "S C"), "end/move sa/end/" OTHERS_END "move A/move ac/puncture"},
    /* With the option off, all of that is allowed. */
    {STEPS("2") SET(no_camping, "off") LINE TEAMS("S C", "C C"),
     "move sa/end/" OTHERS_END ROUND "move A/move sa"},
    {STEPS("2") SET(no_camping, "off") LINE PIPE("x S -") TEAMS("C S", "S C"),
     "end/move sa/puncture/grab x/end/end/end/move A/end/move sa/end/" OTHERS_END "drop/repair"},
    {0},
};

/* A pipe that shouldn't have been made has only unknown fields, and those are ignored. So these
 * show it by what it takes from another: the cistern's last port, or the next name. */
#define SPARE_END(ports)                                                                           \
    SET(actions, "4")                                                                              \
    SPRING("")                                                                                     \
    PUMP_A("") CISTERN(ports) PIPE("sa S A") PIPE("ac A C") PIPE("x A -") TEAMS("A C", "S S")
#define CARRY_TO_CISTERN "grab x/move ac/move C/attach"
#define TWO_CISTERNS(second)                                                                       \
    SUPPLIES("1", "0") SPRING("") CISTERN("") SECOND_CISTERN(second) PIPE("sc S C") PIPE("sd S D")

const ty_aimed_case ty_pipes_supplies_cases[] = {
    {SUPPLIES("1", "1") LINE TEAMS("C C", "S S"), ROUND "take"},
    /* Each on its own rounds, more than once; never two pumps in stock. */
    {SUPPLIES("2", "3") SET(actions, "4") LINE TEAMS("C C", "S S"),
     ROUND ROUND "grab pipe1/move ac/move A/attach/" OTHERS_END ROUND ROUND ROUND},
    {SUPPLIES("0", "2") LINE TEAMS("C C", "S S"), ROUND ROUND "take/end/" OTHERS_END ROUND},
    /* Not before its round, the first time or the second, and never with 0. */
    {SUPPLIES("3", "0") SPARE_END("ports 2"), ROUND ROUND CARRY_TO_CISTERN},
    {SUPPLIES("0", "1") SPARE_END("ports 2"), ROUND CARRY_TO_CISTERN},
    {SUPPLIES("2", "0") SPARE_END("ports 3"),
     ROUND ROUND "end/end/grab pipe1/move ac/move A/attach/end/" CARRY_TO_CISTERN},
    /* Not while an end is loose, in a hand, or free in the first place. One elsewhere is no bar. */
    {TWO_CISTERNS("") PIPE("x C -") PIPE("y S -") TEAMS("C C", "S S"), ROUND},
    {TWO_CISTERNS("") PIPE("x C -") TEAMS("C C", "S S"), "grab x/end/" OTHERS_END},
    {TWO_CISTERNS("") PIPE("x S C") TEAMS("S C", "S S"), "detach x/drop/" OTHERS_END},
    /* Nor while its own last one is loose, or in a hand. */
    {TWO_CISTERNS("ports 2") PIPE("x S D") TEAMS("D C", "S S"), ROUND "detach x/end/" OTHERS_END},
    {TWO_CISTERNS("ports 2") PIPE("x S D") TEAMS("D C", "S S"),
     ROUND "detach x/end/end/grab pipe1/end/end"},
    /* A full cistern doesn't stop the next; two make one each; a new pipe takes the last port. */
    {SUPPLIES("1", "1") SPRING("") CISTERN("ports 2") SECOND_CISTERN("") PIPE("sc S C")
         PIPE("cd C D") TEAMS("D C", "S S"),
     ROUND "take/end"},
    {SUPPLIES("1", "1") SET(actions, "4") SET(capacity, "{3 5}") SPRING("") CISTERN("ports 2")
         SECOND_CISTERN("") PIPE("sc S C capacity 1") PIPE("sd S D") TEAMS("C C", "S S"),
     ROUND "grab pipe1/move sc/move S/attach/" OTHERS_END},
    /* Names that a pipe and an element already have. */
    {SUPPLIES("1", "0") SPRING("") "pump: pipe1 at 3,0\n" CISTERN("") SECOND_CISTERN("")
         PIPE("pipe3 S pipe1") PIPE("sc S C") PIPE("sd S D") TEAMS("C C", "S S"),
     ROUND "move pipe2"},
    /* Each way to take wrongly; and a pump and an end together, in either order. */
    {SUPPLIES("1", "1") SET(actions, "5") LINE TEAMS("C A", "C C"),
     "take/" ROUND "end/take/end/take/move ac/take/move C/grab pipe1/take/end/end/"
     "take/end/end/take/drop/grab pipe1/end/end/end/end/take/end"},
    /* With two steps a turn, it shows which lines are steps. */
    {SUPPLIES("0", "1") LINE TEAMS("C A", "C C"),
     "take/take/end/end/take/take/end/end/take/move ac/" OTHERS_END
     "take/move C/take/end/take/take/end"},
    {0},
};

/* Once the first round is over, the first plumber takes a pump and walks onto the pipe ac. */
#define PUMPS_AT_ONCE(steps) SUPPLIES("0", "1") SET(actions, steps)
#define FETCH ROUND "take/move ac/"
/* The pipe m between two pumps, or whatever else `first` and `second` are. */
#define BETWEEN(z, a, m)                                                                           \
    PUMPS_AT_ONCE("5")                                                                             \
    SPRING("")                                                                                     \
    PUMP_Z(z)                                                                                      \
    PUMP_A(a) CISTERN("") PIPE("sa S A") PIPE("sz S Z") PIPE(m) PIPE("ac A C") TEAMS("C C", "S S")
#define INSERT_IN(pipe) FETCH "move A/move " pipe "/insert/end/end"

const ty_aimed_case ty_pipes_insert_cases[] = {
    {PUMPS_AT_ONCE("3") LINE TEAMS("C C", "S S"), FETCH "insert"},
    /* Fed by the first end, by the second, by both and by neither; by a pump and by a spring. */
    {BETWEEN("in m", "in sa out m", "m A Z capacity 3"), INSERT_IN("m")},
    {BETWEEN("in sz out m", "in m out ac", "m A Z capacity 3"), INSERT_IN("m")},
    {BETWEEN("in sz out m", "in sa out m", "m A Z capacity 3"), INSERT_IN("m")},
    {BETWEEN("in m", "in m", "m A Z"), INSERT_IN("m")},
    {BETWEEN("", "in m out ac", "m A S"), INSERT_IN("m")},
    {BETWEEN("", "in sa out m", "m A S"), INSERT_IN("m")},
    {BETWEEN("", "in sa out m", "m S A"), INSERT_IN("m")},
    {BETWEEN("in sz out m", "in m out ac", "m A Z"), "break Z/" INSERT_IN("m")},
    {BETWEEN("in sz out m", "in sa out m", "m A Z"), "break A/" INSERT_IN("m")},
    /* The leak stays with the first half. Both halves can be walked, also by others. */
    {PUMPS_AT_ONCE("9") LINE TEAMS("C C", "C C"),
     "end/move ac/puncture/move A/end/end/end/take/move ac/insert/move pipe1/move C/move ac/"
     "move pipe1/end/move ac/move C/move pump1/direct pipe1 ac/break pump1/end"},
    /* The level's tank, which fills up; and the level's ports, of which two are taken. */
    {PUMPS_AT_ONCE("5") SET(tank, "3") SET(capacity, "1") SPRING("") PUMP_A("tank 9") CISTERN("")
         PIPE("sa S A capacity 5") PIPE("ac A C") TEAMS("C C", "S S"),
     INSERT_IN("sa") "/end/end"},
    {PUMPS_AT_ONCE("9") SET(ports, "2") SPRING("") PUMP_A("ports 3") CISTERN("ports 3")
         PIPE("sa S A") PIPE("ac A C") PIPE("x C -") TEAMS("C C", "S S"),
     ROUND "take/grab x/move ac/insert/attach/move ac/move A/attach/end"},
    {PUMPS_AT_ONCE("9") SET(ports, "3") SPRING("") PUMP_A("") CISTERN("") PIPE("sa S A")
         PIPE("ac A C") PIPE("x C -") PIPE("y A -") TEAMS("C A", "S S"),
     ROUND "take/grab x/move ac/insert/attach/end/end/grab y/move ac/move pump1/attach/"
           "move pipe1/move C/attach/end"},
    /* Each way to insert wrongly. */
    {PUMPS_AT_ONCE("12") RING PIPE("x C -") TEAMS("C A", "S S"),
     "move ac/insert/move C/" ROUND
     "take/insert/move x/insert/move C/move cs/insert/move cs/insert/end"},
    {PUMPS_AT_ONCE("4") RING TEAMS("C A", "S S"),
     "end/end/detach ac/end/end/take/move ac/insert/end"},
    /* Names that are taken, and a second pump. */
    {SUPPLIES("1", "1") SET(actions, "3") SPRING("") "pump: pump1 at 3,0\n" CISTERN("")
         SECOND_CISTERN("") PIPE("pump2 S pump1") PIPE("ac S C") PIPE("sd S D") TEAMS("C D", "S S"),
     FETCH "insert/end/take/move sd/insert"},
    /* It is a way to leave a pipe, even as the last step; and the first half is that same pipe. */
    {PUMPS_AT_ONCE("2") LINE PIPE("x C -") TEAMS("C C", "S S"),
     "grab x/end/" OTHERS_END "take/move ac/" OTHERS_END "drop/insert"},
    {PUMPS_AT_ONCE("3") LINE TEAMS("C C", "S S"), FETCH "end/" OTHERS_END "insert/move ac/end"},
    /* With two steps a turn, it shows which lines are steps. */
    {PUMPS_AT_ONCE("2") LINE PIPE("x C -") TEAMS("C C", "S S"),
     "insert/move ac/insert/move C/" OTHERS_END "take/insert/move x/" OTHERS_END
     "insert/move C/end"},
    {0},
};

#define LAST(round) SUPPLIES("1", "1") SET(rounds, round)
#define LEAKY(delivered, spilled)                                                                  \
    SPRING("") CISTERN("") PIPE("sc S C capacity " delivered) PIPE("x S - capacity " spilled)

const ty_aimed_case ty_pipes_result_cases[] = {
    {LAST("1") LINE TEAMS("C C", "S S"), ROUND},
    {LAST("1") LEAKY("{1 2}", "{3 4}") TEAMS("C C", "S S"), ROUND},
    /* Draws, with water and with none; and a turn that ends by itself. */
    {LAST("2") LEAKY("3", "3") TEAMS("C C", "S S"), ROUND OTHERS_END "move sc/move C"},
    {LAST("1") SPRING("") PUMP_A("") CISTERN("") PIPE("sa S A") PIPE("ac A C") TEAMS("C C", "S S"),
     ROUND},
    /* The last turn's water decides, by a single unit either way. */
    {LAST("1") SPRING("") PUMP_A("in sa out m") PUMP_Z("in m out zc") CISTERN("") PIPE("sa S A")
         PIPE("m A Z") PIPE("zc Z C capacity 1") TEAMS("C C", "S S"),
     ROUND},
    {LAST("1") SPRING("") PUMP_A("") CISTERN("") PIPE("sa S A capacity 1") PIPE("ac A C")
         TEAMS("C C", "S S"),
     OTHERS_END "move sa/puncture"},
    /* The last seat of uneven teams; and scores of different lengths. */
    {LAST("2") LINE TEAMS("C C C", "S S"), ROUND ROUND "end/end"},
    {LAST("1") LEAKY("4", "3") TEAMS("C C", "S S"), ROUND},
    {0},
};
