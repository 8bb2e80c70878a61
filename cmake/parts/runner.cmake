# Outside bots and their sandbox. Without them `match` still plays the built-in bots.
if(PkgConfig_FOUND)
  pkg_check_modules(RUNNER QUIET IMPORTED_TARGET libuv>=1.44 zlib)
endif()
if(NOT RUNNER_FOUND OR NOT UNIX)
  ty_leave_out("outside bots" "Unix, libuv and zlib" bot)
  return()
endif()

include(GNUInstallDirs)
ty_sources(sources src/runner)
set(folder "${PROJECT_SOURCE_DIR}/src/system/processes")
list(APPEND sources "${folder}/unix.c" "${folder}/supervisor.c")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND sources "${folder}/linux.c")
  list(FILTER sources EXCLUDE REGEX "/sandbox/none.c$")
else()
  list(APPEND sources "${folder}/posix.c")
  list(FILTER sources EXCLUDE REGEX "/sandbox/(bubblewrap|enter|probe).c$")
endif()
ty_embed(starters ty_starter_files "${PROJECT_SOURCE_DIR}/starters" *.in)
ty_part(runner ${sources} "${starters}")
target_link_libraries(ty_runner PUBLIC PkgConfig::RUNNER)

# What a C bot needs to link with this build's libtileyard.
set(link_flags "")
if(TILEYARD_SANITIZE)
  set(link_flags " -fsanitize=address,undefined")
endif()
target_compile_definitions(
  ty_runner PRIVATE TY_LINK_FLAGS="${link_flags}" TY_INSTALL_LIBDIR="${CMAKE_INSTALL_LIBDIR}"
                    TY_SOURCE_HEADERS="${PROJECT_SOURCE_DIR}/include")
