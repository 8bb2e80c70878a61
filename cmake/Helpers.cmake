# The few commands that the parts of the build share.

# ty_sources(VARIABLE FOLDER...): the C files in those folders and below.
function(ty_sources variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# ty_embed(VARIABLE SYMBOL FOLDER PATTERN...): a C file that defines `const ty_embedded SYMBOL[]`
# with the matching files, named by their paths within FOLDER.
function(ty_embed variable symbol folder)
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(output "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
  # Depending on the list as well notices a file that was removed.
  file(CONFIGURE OUTPUT "${output}.list" CONTENT "${files}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DFOLDER=${folder}" "-DOUTPUT=${output}"
            -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS ${files} "${output}.list" "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    VERBATIM)
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

# ty_part(NAME SOURCE...): a static library that may use the operating system. The program, the
# tests and the benchmarks link every part, and see TY_HAVE_<NAME> defined.
function(ty_part name)
  add_library(ty_${name} STATIC ${ARGN})
  string(TOUPPER ${name} upper)
  target_compile_definitions(ty_${name} PUBLIC _GNU_SOURCE TY_HAVE_${upper})
  target_link_libraries(ty_${name} PUBLIC ty_app)
  if(NOT name STREQUAL "system")
    target_link_libraries(ty_${name} PUBLIC ty_system)
  endif()
  target_link_libraries(ty_parts INTERFACE ty_${name})
endfunction()

# ty_find(NAME MODULE...): sets NAME_FOUND, and makes a target NAME that links those pkg-config
# modules: the machine's own, or with TILEYARD_LIBRARIES those that scripts/libraries.sh built.
function(ty_find name)
  set(found OFF)
  if(TILEYARD_LIBRARIES)
    list(TRANSFORM ARGN REPLACE "^([^>]+).*" "carried::\\1" OUTPUT_VARIABLE targets)
    set(found ON)
    foreach(target IN LISTS targets)
      if(NOT TARGET ${target})
        set(found OFF)
      endif()
    endforeach()
  elseif(PKG_CONFIG_FOUND)
    pkg_check_modules(PC_${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
    set(found ${PC_${name}_FOUND})
    set(targets PkgConfig::PC_${name})
  endif()
  if(found)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${targets})
  endif()
  set(${name}_FOUND ${found} PARENT_SCOPE)
endfunction()

# ty_leave_out(WHAT NEEDS [COMMAND...]): says that a part is not built, and drops its commands.
function(ty_leave_out what needs)
  message(NOTICE "Building without ${what}: it needs ${needs}.")
  foreach(command IN LISTS ARGN)
    set_property(GLOBAL PROPERTY TY_NEEDS_${command} "${needs}")
  endforeach()
endfunction()
