#ifndef TY_APP_STORE_STORE_H
#define TY_APP_STORE_STORE_H
#include "app/screen.h"
bool ty_store_open(ty_app *app);
void ty_store_advance(ty_app *app);
void ty_store_close(ty_app *app);
#endif
