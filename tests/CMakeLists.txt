# Each unit/test_NAME.c is one cmocka program. What they share is in support/.
ty_find(CMOCKA cmocka)
if(NOT CMOCKA_FOUND)
  message(FATAL_ERROR "The unit tests need cmocka.")
endif()

ty_sources(sources tests/support)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC TY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC ty_parts CMOCKA)

file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/unit/test_*.c")
if(NOT TARGET ty_picture)
  list(FILTER sources EXCLUDE REGEX "test_painter.c$")
endif()
if(NOT TARGET ty_window)
  list(FILTER sources EXCLUDE REGEX "test_(app_screens|window_events).c$")
endif()
if(WIN32) # these drive sh; tests/ports tries Windows' processes through the commands
  list(FILTER sources EXCLUDE REGEX "test_(processes|runner).c$")
endif()
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# The process code for macOS runs here too. Linked first, it takes the place of Linux's.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(test_processes_posix unit/test_processes.c proc_table.c
                                      "${PROJECT_SOURCE_DIR}/src/system/processes/posix.c"
                                      "${PROJECT_SOURCE_DIR}/src/runner/sandbox/none.c")
  target_link_libraries(test_processes_posix PRIVATE test_support)
  add_test(NAME test_processes_posix COMMAND test_processes_posix)
endif()

add_executable(digest digest.c)
target_link_libraries(digest PRIVATE ty_core)

# The example game, added as docs/contributors/new-game.md says: its folder, its levels and a line in the
# registry. That happens in copies here, so that the program itself keeps its four games.
set(copy "${CMAKE_CURRENT_BINARY_DIR}/with_gems")
set(registry "${PROJECT_SOURCE_DIR}/src/registry")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${registry}/games.def")
file(READ "${registry}/games.def" games)
string(REPLACE "GAME(gems)" "" games "${games}") # a reader may have added it already
file(CONFIGURE OUTPUT "${copy}/registry/games.def" CONTENT "${games}GAME(gems)\n")
file(GLOB shipped CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/levels/*/*")
foreach(file IN LISTS shipped)
  configure_file("${PROJECT_SOURCE_DIR}/${file}" "${copy}/${file}" COPYONLY)
endforeach()
foreach(file order.txt quarry.level)
  configure_file("${PROJECT_SOURCE_DIR}/examples/gems/levels/${file}" "${copy}/levels/gems/${file}" COPYONLY)
endforeach()
ty_embed(levels ty_gems_level_files "${copy}/levels" *.level order.txt)
add_library(with_gems OBJECT "${PROJECT_SOURCE_DIR}/examples/gems/gems.c" "${registry}/registry.c"
                             "${registry}/shipped.c" "${levels}")
target_include_directories(with_gems BEFORE PRIVATE "${copy}")
target_compile_definitions(with_gems PRIVATE TY_VERSION="${PROJECT_VERSION}"
                                             ty_level_files=ty_gems_level_files)
target_link_libraries(with_gems PUBLIC ty_core)

add_executable(tileyard-gems)
target_link_libraries(tileyard-gems PRIVATE with_gems ty_cli)
# The suites that any new game must pass see the example as one more.
foreach(name test_conformance test_exercises test_views)
  target_link_libraries(${name} PRIVATE with_gems)
endforeach()
