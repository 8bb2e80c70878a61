/* In place of SDL's own. Told of no system, SDL uses nothing but the C library, and so is the same
 * everywhere: it can draw on a surface, but opens no window. */
#undef __WIN32__ /* which mingw-w64 defines by itself */
