/* What ncurses reads, as the app's inputs. */
#ifndef TY_TERMINAL_KEYS_H
#define TY_TERMINAL_KEYS_H

#include "platform/native/host.h"

/* False if the terminal has no mouse. */
bool ty_terminal_listen_to_mouse(void);
/* A character, which may be a control code. */
void ty_terminal_pass_on_character(uint32_t character, ty_host *host);
/* One of ncurses' KEY_ codes, KEY_MOUSE and KEY_RESIZE included. */
void ty_terminal_pass_on_code(int code, ty_host *host);

#endif
