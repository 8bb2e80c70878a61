# Added to libwebsockets' own build. Reading Windows' headers only once makes it much quicker.
if(WIN32)
  cmake_language(DEFER CALL target_precompile_headers websockets PRIVATE <private-lib-core.h>)
endif()
