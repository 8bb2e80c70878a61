#include "app/play/agents.h"

#include <stdio.h>

#include "app/store/store.h"
#include "app/store/trained.h"

/* With nobody ranked by it, a turn can wait for a slow laptop. */
enum { TURN_MS = 5000 };
/* In a live game a slow bot gets one question at a time, unless it is this much too late. */
enum { OVERTIME_MS = 1000 };

static const ty_level *level_of(const ty_agents *agents) { return ty_match_level(agents->match); }

static void forfeit(ty_agents *agents, const ty_agent *agent, const char *what, ty_span why) {
    if (agents->forfeiter >= 0)
        return;
    agents->forfeiter = ty_first_seat(agent->seats);
    snprintf(agents->reason, sizeof agents->reason, "%s %s: %.*s",
             ty_last_name_in_path(ty_span_of(agent->name)).text, what,
             (int)(why.length < TY_FORFEIT_SIZE ? why.length : TY_FORFEIT_SIZE), why.data);
}

/* `reply` is NULL for an answer that never came. */
static void take_answer(ty_agents *agents, ty_agent *agent, const ty_reply *reply) {
    if (!reply || reply->kind != TY_REPLY_ACTIONS) {
        const char *reason = reply ? reply->reason : "no answer in time";
        ty_toast(agents->app, TY_TOAST_NEWS, "%s: %s",
                 ty_last_name_in_path(ty_span_of(agent->name)).text, reason);
        if (++agent->faults >= TY_USUAL_MAX_FAULTS)
            forfeit(agents, agent, "made too many faults", ty_span_of(reason));
    }
    agent->orders.count = 0;
    const bool usable = ty_protocol_orders(level_of(agents), ty_match_state(agents->match),
                                           agent->seats, reply, &agent->orders);
    agent->state = usable ? TY_AGENT_ANSWERED : TY_AGENT_IDLE;
    agent->answered_ms = ty_app_now(agents->app);
    ty_app_wake_at(agents->app, 0);
}

static void send_message(const ty_agents *agents, ty_agent *agent) {
    ty_text *message = &agent->talk.message;
    if (message->length > 0 && !message->failed)
        ty_app_tell(agents->app, (ty_request){TY_REQUEST_SEND, agent->connection,
                                              .data = {message->data, message->length}});
    ty_text_clear(message);
}

static void act_on(ty_agents *agents, ty_agent *agent, ty_heard heard) {
    const ty_conversation *talk = &agent->talk;
    send_message(agents, agent);
    if (heard != TY_HEARD_READY && heard != TY_HEARD_ANSWER && heard != TY_HEARD_SILENCE)
        return;
    if (agent->state == TY_AGENT_STARTING && heard != TY_HEARD_READY) {
        forfeit(agents, agent, "didn't start", ty_span_of("it never became ready"));
    } else if (agent->state != TY_AGENT_THINKING || agent->overtaken ||
               (agents->live && heard == TY_HEARD_SILENCE)) {
        agent->state = TY_AGENT_IDLE;
    } else if (heard == TY_HEARD_SILENCE) {
        take_answer(agents, agent, NULL);
    } else {
        if (talk->note.length > 0 && !talk->note.failed)
            ty_match_add_note(agents->match, ty_first_seat(agent->seats), talk->note.data);
        take_answer(agents, agent, &talk->reply);
    }
    ty_app_wake_at(agents->app, 0);
}

static void run_clock(ty_agents *agents, ty_agent *agent) {
    const double patience_ms = agents->step_ms + (agents->live ? OVERTIME_MS : 0);
    act_on(agents, agent,
           ty_conversation_advance(&agent->talk, ty_app_now(agents->app), patience_ms));
    const double wake_ms = ty_conversation_wake_time(&agent->talk, patience_ms);
    if (wake_ms >= 0)
        ty_app_wake_at(agents->app, wake_ms);
}

static void on_outside_bot(void *context, int index, const ty_input *input) {
    ty_agents *agents = context;
    ty_agent *agent = &agents->items[index];
    if (input->kind == TY_INPUT_ENDED || input->status != TY_ANSWER_OK) {
        agent->connection = 0;
        forfeit(agents, agent, agent->state == TY_AGENT_STARTING ? "didn't start" : "stopped",
                input->data);
    } else {
        act_on(agents, agent,
               ty_conversation_hear(&agent->talk, input->data, ty_app_now(agents->app)));
    }
}

static bool read_policy(const ty_agents *agents, ty_agent *agent, ty_error *error) {
    const ty_game *game = level_of(agents)->game;
    const ty_text *weights = ty_trained_weights(agents->app, game);
    if (weights->length == 0)
        return ty_reject(error, 0, "Open your trained agent's weights file first.");
    agent->policy = ty_policy_read(game, weights->data, weights->length, error);
    return agent->policy != NULL;
}

static bool start_agent(ty_agents *agents, int index, ty_error *error) {
    ty_agent *agent = &agents->items[index];
    const ty_level *level = level_of(agents);
    const int seat = ty_first_seat(agent->seats);
    const uint64_t seed = ty_match_seed(agents->match);
    const bool can_run = ty_app_platform(agents->app)->can_run_bots;
    if (strcmp(agent->name, TY_TRAINED_AGENT) == 0 && !read_policy(agents, agent, error))
        return false;
    const ty_strategy *strategy =
        agent->policy ? &agent->policy->strategy
                      : ty_strategy_find(level->game, agent->name, can_run ? NULL : error);
    if (strategy) {
        agent->built_in = ty_bot_new(level, strategy, ty_bot_seed(seed, level->seats[seat].team));
        agent->state = TY_AGENT_IDLE;
        return agent->built_in || ty_out_of_memory(error);
    }
    if (!can_run)
        return false;
    if (!ty_conversation_start(&agent->talk, level, agent->seats, agents->step_ms,
                               ty_protocol_bot_seed(seed, seat)))
        return ty_out_of_memory(error);
    ty_text *message = &agent->talk.message;
    const ty_request request = {TY_REQUEST_START_BOT, .name = agent->name,
                                .data = {message->data, message->length}};
    agent->connection = ty_app_ask(agents->app, request, on_outside_bot, agents, index);
    ty_text_clear(message);
    return agent->connection || ty_out_of_memory(error);
}

static ty_agent *agent_for(ty_agents *agents, int team, const char *name) {
    const ty_seats team_seats = ty_level_team_seats(level_of(agents), team);
    for (int i = 0; i < agents->count; i++)
        if ((agents->items[i].seats & team_seats) && strcmp(agents->items[i].name, name) == 0)
            return &agents->items[i];
    agents->items[agents->count] = (ty_agent){.name = name};
    return &agents->items[agents->count++];
}

bool ty_agents_start(ty_agents *agents, ty_app *app, const ty_plan *plan, ty_match *match,
                     int tick_ms, ty_error *error) {
    *agents = (ty_agents){app, match, tick_ms ? tick_ms : TURN_MS, tick_ms != 0, .forfeiter = -1};
    const ty_level *level = ty_match_level(match);
    const ty_seats people = ty_plan_people(plan, level);
    for (int seat = 0; seat < level->seat_count && plan->mode != TY_PLAY_TUTORIAL; seat++)
        if (!ty_has_seat(people, seat))
            agent_for(agents, level->seats[seat].team, plan->players[seat])->seats |=
                ty_seat_bit(seat);
    for (int i = 0; i < agents->count; i++)
        if (!start_agent(agents, i, error))
            return false;
    return true;
}

void ty_agents_stop(ty_agents *agents) {
    for (int i = 0; i < agents->count; i++) {
        ty_agent *agent = &agents->items[i];
        ty_bot_free(agent->built_in);
        ty_policy_free(agent->policy);
        const ty_result result = ty_match_result(agents->match);
        if (agent->connection && result != TY_PLAYING) {
            ty_conversation_end(&agent->talk, ty_match_state(agents->match), result);
            send_message(agents, agent);
        }
        ty_conversation_free(&agent->talk);
    }
    if (agents->app)
        ty_app_forget(agents->app, agents);
    agents->count = 0;
    agents->forfeiter = -1;
}

bool ty_agents_started(const ty_agents *agents) {
    for (int i = 0; i < agents->count; i++)
        if (agents->items[i].state == TY_AGENT_STARTING)
            return false;
    return true;
}

void ty_agents_await_start(ty_agents *agents) {
    for (int i = 0; i < agents->count; i++)
        if (agents->items[i].state == TY_AGENT_STARTING && agents->forfeiter < 0)
            run_clock(agents, &agents->items[i]);
}

static void ask(ty_agents *agents, ty_agent *agent) {
    const ty_state *state = ty_match_state(agents->match);
    agent->state = TY_AGENT_THINKING;
    agent->overtaken = false;
    if (agent->built_in) {
        ty_bot_ask(agent->built_in, state, agent->seats);
    } else {
        ty_conversation_ask(&agent->talk, state, NULL, ty_app_now(agents->app));
        send_message(agents, agent);
    }
}

static void think(ty_agents *agents, ty_agent *agent, ty_seats acting) {
    if (!agent->built_in) {
        run_clock(agents, agent);
        return;
    }
    if (!ty_bot_work(agent->built_in)) {
        ty_app_wake_at(agents->app, 0);
        return;
    }
    agent->orders.count = 0;
    for (int seat = 0; seat < level_of(agents)->seat_count; seat++)
        if (ty_has_seat(acting & agent->seats, seat))
            ty_turn_add(&agent->orders, seat, ty_bot_answer(agent->built_in, seat));
    agent->state = TY_AGENT_ANSWERED;
}

bool ty_agents_work(ty_agents *agents) {
    const ty_seats acting = ty_acting(level_of(agents), ty_match_state(agents->match));
    bool answered = true;
    for (int i = 0; i < agents->count; i++) {
        ty_agent *agent = &agents->items[i];
        if (!(agent->seats & acting))
            continue;
        if (agent->state == TY_AGENT_IDLE)
            ask(agents, agent);
        if (agent->state == TY_AGENT_THINKING)
            think(agents, agent, acting);
        answered &= agent->state == TY_AGENT_ANSWERED;
    }
    return answered;
}

void ty_agents_next_step(ty_agents *agents) {
    for (ty_agent *agent = agents->items; agent < agents->items + agents->count; agent++) {
        agent->overtaken = agents->live && !agent->built_in && agent->state == TY_AGENT_THINKING;
        if (agent->state != TY_AGENT_STARTING && !agent->overtaken)
            agent->state = TY_AGENT_IDLE;
    }
}
