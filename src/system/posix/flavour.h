/* The little in which macOS differs from Linux and the other Unix systems. */
#ifndef TY_SYSTEM_POSIX_FLAVOUR_H
#define TY_SYSTEM_POSIX_FLAVOUR_H

#ifdef __APPLE__
#include <xlocale.h>
#define st_mtim st_mtimespec
#define TY_UTF8_LOCALE "UTF-8"
#define TY_CONFIG_FOLDER "Library/Preferences"
#define TY_DATA_FOLDER "Library/Application Support"
#define TY_STATE_FOLDER TY_DATA_FOLDER
#define TY_CACHE_FOLDER "Library/Caches"
#define TY_FLAVOUR TY_MACOS
#else
#define TY_UTF8_LOCALE "C.UTF-8"
#define TY_CONFIG_FOLDER ".config"
#define TY_DATA_FOLDER ".local/share"
#define TY_STATE_FOLDER ".local/state"
#define TY_CACHE_FOLDER ".cache"
#define TY_FLAVOUR TY_LINUX
#endif

#endif
