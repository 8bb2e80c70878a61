#include "cli/cli.h"

int ty_cli_menu(const ty_arguments *arguments) {
    (void)arguments;
    return TY_FAILED;
}
