/* tileyard serve: hosts rooms, and the page that plays in them. */
#include <stdio.h>

#include "app/room/link.h"
#include "cli/cli.h"
#include "net/server.h"
#include "platform/page.h"
#include "system/files.h"

enum { LAST_PORT = 65535, MOST_OF_ANYTHING = 100000, MOST_PAGE_BYTES = 64 << 20 };
enum { LONGEST_IDLE_SECONDS = 30 * 24 * 60 * 60 };

static bool read_numbers(const ty_arguments *arguments, ty_server_config *config, ty_error *error) {
    ty_rooms_limits *limits = &config->limits;
    return ty_flag_int(arguments, "--port", 0, LAST_PORT, &config->port, error) &&
           ty_flag_int(arguments, "--max-rooms", 1, MOST_OF_ANYTHING, &limits->rooms, error) &&
           ty_flag_int(arguments, "--max-connections", 1, MOST_OF_ANYTHING, &limits->connections,
                       error) &&
           ty_flag_int(arguments, "--address-rooms", 1, MOST_OF_ANYTHING,
                       &limits->rooms_per_address, error) &&
           ty_flag_int(arguments, "--address-connections", 1, MOST_OF_ANYTHING,
                       &limits->connections_per_address, error) &&
           ty_flag_int(arguments, "--idle", 1, LONGEST_IDLE_SECONDS, &limits->idle_seconds, error);
}

static bool check_origins(const char *const *origins, ty_error *error) {

    ty_url url;
    for (; *origins; origins++)
        if (!strstr(*origins, "://") || !ty_url_parse(*origins, &url, NULL))
            return ty_reject(
                error, 0, "--origin needs an address like https://games.example.org, not \"%.*s\"",
                TY_SPAN(ty_span_of(*origins)));
    return true;
}

static bool announce(const ty_server *server, const ty_server_config *config, ty_text *out,
                     ty_error *error) {
    ty_room_link link;
    const char *address = ty_server_address(server);
    ty_text_add(out, "Rooms are open at ");
    if (address && ty_link_parse(address, &link, NULL)) {
        ty_link_write(&link, out);
        ty_text_add(out, "\nand on this computer at ");
    }
    ty_text_printf(out, "http://127.0.0.1:%d" TY_ROOMS_PATH "\n", ty_server_port(server));
    const bool printed = ty_cli_print(out, error);

    if (config->page.length > 0)
        fputs("Open that in a browser, or give it to `tileyard join`.\n", stderr);
    else
        fputs("Give that to `tileyard join`. This build has no page for browsers: make one with\n"
              "`make web`, and add --page build/tileyard.html.\n",
              stderr);
    if (!config->lan && !address)
        fputs("Only this computer can connect; add --lan to let your network in.\n", stderr);
    if (ty_server_count(server).rooms > 0)
        fprintf(stderr, "Rooms carried on from last time: %d.\n", ty_server_count(server).rooms);
    fputs("Ctrl-C stops the server, and its rooms are kept for the next start.\n", stderr);
    return printed;
}

static bool serve(const ty_server_config *config, ty_text *out, ty_error *error) {
    ty_server *server = ty_server_open(config, error);
    if (!server)
        return false;
    const bool announced = announce(server, config, out, error);
    if (announced)
        ty_server_run(server);
    ty_server_close(server);
    return announced;
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    const char *const *origins = ty_flag_values(arguments, "--origin");
    const char *page_file = ty_flag_value(arguments, "--page");
    ty_server_config config = {.port = TY_DEFAULT_PORT,
                               .lan = ty_flag_given(arguments, "--lan"),
                               .origins = origins,
                               .journals = ty_flag_value(arguments, "--journals"),
                               .limits = ty_usual_limits,
                               .warn = ty_cli_report};
    ty_text page = {0};

    bool done = read_numbers(arguments, &config, error) && check_origins(origins, error) &&
                (!page_file || ty_file_read(page_file, MOST_PAGE_BYTES, &page, error));
    config.page = page_file ? (ty_span){page.data, page.length} : ty_web_page();
    done = done && serve(&config, &result->out, error);
    ty_text_free(&page);

    return done;
}

static const ty_flag flags[] = {
    {"--port", "N", "the port to listen on (default 8642; 0 for any free one)"},
    {"--lan", NULL, "let other computers connect, not only this one"},
    {"--origin", "URL", "the address of a reverse proxy in front of the server", true},
    {"--journals", "DIR", "where rooms are kept (default: in your state folder, by port)"},
    {"--page", "FILE", "serve this tileyard.html in place of the built-in one"},
    {"--idle", "SECONDS", "how long an empty room lasts (default 1800)"},
    {"--max-rooms", "N", "the most rooms (default 256)"},
    {"--max-connections", "N", "the most connections (default 2048)"},
    {"--address-rooms", "N", "the most rooms made from one address (default 100)"},
    {"--address-connections", "N", "the most connections from one address (default 200)"},
    {0}};

const ty_command ty_command_serve = {
    .name = "serve",
    .operands = "",
    .summary = "host rooms for team games",
    .details = "Prints a link. Whoever opens it, in a browser or with `tileyard join`, can make a "
               "room and share that room's own link. Rooms are journalled, so their games go on "
               "after a restart on the same port.",
    .example = "tileyard serve --lan",
    .flags = flags,
    .run = run};
