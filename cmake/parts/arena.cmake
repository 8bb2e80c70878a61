# Outside bots, the sandbox and tournaments. Without them `match` still plays the built-in bots.
if(PkgConfig_FOUND)
  pkg_check_modules(ARENA QUIET IMPORTED_TARGET libuv>=1.44 sqlite3>=3.35 zlib)
endif()
if(NOT ARENA_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  ty_leave_out("outside bots and tournaments" "Linux, libuv, SQLite and zlib" bot tournament compare)
  return()
endif()

include(GNUInstallDirs)
ty_sources(sources src/runner src/course)
ty_embed(starters ty_starter_files "${PROJECT_SOURCE_DIR}/starters" *.in)
ty_embed(styles ty_report_files "${PROJECT_SOURCE_DIR}/src/course/report" *.css *.js)
ty_part(arena ${sources} "${starters}" "${styles}")
target_link_libraries(ty_arena PUBLIC PkgConfig::ARENA)

# What a C bot needs to link with this build's libtileyard.
set(link_flags "")
if(TILEYARD_SANITIZE)
  set(link_flags " -fsanitize=address,undefined")
endif()
target_compile_definitions(
  ty_arena PRIVATE TY_LINK_FLAGS="${link_flags}" TY_INSTALL_LIBDIR="${CMAKE_INSTALL_LIBDIR}"
                   TY_SOURCE_HEADERS="${PROJECT_SOURCE_DIR}/include")
