/* What ncurses reads, as the app's inputs. */
#ifndef TY_TERMINAL_KEYS_H
#define TY_TERMINAL_KEYS_H

#include "platform/native/host.h"

/* A character, which may be a control code. */
void ty_terminal_pass_on_character(uint32_t character, ty_host *host);
/* One of ncurses' KEY_ codes, KEY_RESIZE included. */
void ty_terminal_pass_on_code(int code, ty_host *host);

#endif
