# Files, folders, clocks, text and sockets, from this system's folder. Processes need libuv, so they
# are runner.cmake's.
file(GLOB shared CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/system/*.c")
if(WIN32)
  ty_sources(sources src/system/windows)
  ty_part(system ${shared} ${sources})
  target_link_libraries(ty_system PUBLIC bcrypt crypt32 ntdll shell32 winhttp ws2_32)
  # The manifest makes UTF-8 the program's code page. The stack is as large as on Linux.
  enable_language(RC)
  add_library(ty_manifest OBJECT "${PROJECT_SOURCE_DIR}/packaging/windows/tileyard.rc")
  target_include_directories(ty_manifest PRIVATE "${PROJECT_SOURCE_DIR}/packaging/windows")
  target_link_libraries(ty_parts INTERFACE $<TARGET_OBJECTS:ty_manifest> ty_manifest)
  target_link_options(ty_parts INTERFACE -static LINKER:--stack,8388608)
else()
  find_package(Threads REQUIRED)
  ty_sources(sources src/system/posix)
  ty_part(system ${shared} ${sources})
  target_link_libraries(ty_system PUBLIC Threads::Threads $<$<PLATFORM_ID:Darwin>:iconv>)
endif()
