/* What SDL's configure checks would find, for surfaces and the software renderer alone. */
#ifndef SDL_config_h_
#define SDL_config_h_

#include "SDL_platform.h"

#define SDL_BYTEORDER 1234
#define SDL_FLOATWORDORDER 1234
#define SDL_LEAN_AND_MEAN 1
#define SDL_VIDEO_RENDER_SW 1
#define SDL_VIDEO_DRIVER_DUMMY 1

#define SDL_AUDIO_DISABLED 1
#define SDL_CPUINFO_DISABLED 1
#define SDL_FILE_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_LOADSO_DISABLED 1
#define SDL_SENSOR_DISABLED 1
#define SDL_THREADS_DISABLED 1
#define SDL_TIMERS_DISABLED 1

#define STDC_HEADERS 1
#define HAVE_ACOS 1
#define HAVE_ASIN 1
#define HAVE_ATAN 1
#define HAVE_ATAN2 1
#define HAVE_CALLOC 1
#define HAVE_CEIL 1
#define HAVE_COPYSIGN 1
#define HAVE_COS 1
#define HAVE_CTYPE_H 1
#define HAVE_EXP 1
#define HAVE_FABS 1
#define HAVE_FLOOR 1
#define HAVE_FMOD 1
#define HAVE_FREE 1
#define HAVE_GCC_ATOMICS 1
#define HAVE_GETENV 1
#define HAVE_LIBC 1
#define HAVE_LOG 1
#define HAVE_LOG10 1
#define HAVE_MALLOC 1
#define HAVE_MATH_H 1
#define HAVE_MEMCMP 1
#define HAVE_MEMCPY 1
#define HAVE_MEMMOVE 1
#define HAVE_MEMSET 1
#define HAVE_M_PI 1
#define HAVE_POW 1
#define HAVE_QSORT 1
#define HAVE_REALLOC 1
#define HAVE_SCALBN 1
#define HAVE_SIN 1
#define HAVE_SQRT 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1
#define HAVE_STRTOD 1
#define HAVE_STRTOL 1
#define HAVE_STRTOLL 1
#define HAVE_STRTOUL 1
#define HAVE_STRTOULL 1
#define HAVE_TAN 1
#define HAVE_VSNPRINTF 1
#define HAVE_VSSCANF 1

#endif
