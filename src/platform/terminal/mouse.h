/* A terminal's mouse reports, as the app's inputs. They are decoded here because ncurses reads
 * only the one kind that terminfo names, and merges a press and a release that arrive together. */
#ifndef TY_TERMINAL_MOUSE_H
#define TY_TERMINAL_MOUSE_H

#include "platform/native/host.h"

/* Asks for reports of buttons and drags. False if the terminal has no mouse. */
bool ty_mouse_start(void);
void ty_mouse_stop(void);
/* If ncurses' key code is the start of a report, reads the rest and passes it on. */
void ty_mouse_pass_on(int code, ty_host *host);

#endif
