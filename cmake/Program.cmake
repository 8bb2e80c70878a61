# The tileyard program: the app, each part whose libraries are here, and the commands.
set(TILEYARD_LIBRARIES "" CACHE PATH "What scripts/libraries.sh built, for a program that stands alone")
if(TILEYARD_LIBRARIES)
  include("${TILEYARD_LIBRARIES}/lib/libraries.cmake")
  add_link_options($<IF:$<BOOL:${APPLE}>,LINKER:-dead_strip,LINKER:--gc-sections>)
else()
  find_package(PkgConfig)
endif()

ty_sources(TY_APP_SOURCES src/app)
add_library(ty_app STATIC ${TY_APP_SOURCES})
target_link_libraries(ty_app PUBLIC ty_core)

add_library(ty_parts INTERFACE)
foreach(part system formats runner course net platform web)
  include("${PROJECT_SOURCE_DIR}/cmake/parts/${part}.cmake")
endforeach()

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/cli/*.c")
set(table "")
foreach(command play list run solve generate convert edit match bot tournament compare exercise replay
                render serve join bench doctor)
  get_property(needs GLOBAL PROPERTY TY_NEEDS_${command})
  # A command may keep its helpers beside it, as NAME_*.c.
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/cli/commands/${command}.c"
       "${PROJECT_SOURCE_DIR}/src/cli/commands/${command}_*.c")
  if(needs)
    string(APPEND table "LEFT_OUT(${command}, \"${needs}\")\n")
  elseif(files)
    string(APPEND table "COMMAND(${command})\n")
    list(APPEND sources ${files})
  endif()
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/commands.inc" CONTENT "${table}")

add_library(ty_cli OBJECT ${sources})
target_include_directories(ty_cli PRIVATE "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(ty_cli PUBLIC ty_parts)
add_executable(tileyard)
target_link_libraries(tileyard PRIVATE ty_cli)

# bench/NAME.c becomes bench_NAME, built by the `benchmarks` target.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/bench/*.c")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(bench_${name} EXCLUDE_FROM_ALL "${source}")
  target_include_directories(bench_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(bench_${name} PRIVATE ty_parts)
  add_dependencies(benchmarks bench_${name})
endforeach()

# recipes/GAME/NAME.c becomes recipe_GAME_NAME. They are built with the benchmarks.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/recipes/*/*.c")
foreach(source IN LISTS sources)
  string(REGEX REPLACE "^recipes/(.*)/(.*)\\.c$" "recipe_\\1_\\2" name "${source}")
  add_executable(${name} EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/${source}")
  target_link_libraries(${name} PRIVATE ty_core)
  add_dependencies(benchmarks ${name})
endforeach()

if(TILEYARD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
