# The standalone page: the `web` target compiles the engine and the app to WebAssembly and makes
# tileyard.html. The program carries a copy, for `serve` and for tournament reports.
option(TILEYARD_EMBED_PAGE "Build the web page into the program, if its tools are here" ON)
set(TILEYARD_PAGE_FROM "" CACHE FILEPATH "Another build's tileyard.html, to use if it is there")

ty_part(page "${PROJECT_SOURCE_DIR}/src/platform/page.c")
set(page "${PROJECT_BINARY_DIR}/tileyard.html")

function(embed_page)
  set(embedded "${PROJECT_BINARY_DIR}/generated/ty_page_files.c")
  file(CONFIGURE OUTPUT "${embedded}.list" CONTENT "${page}")
  add_custom_command(
    OUTPUT "${embedded}"
    COMMAND "${CMAKE_COMMAND}" -DSYMBOL=ty_page_files "-DFOLDER=${PROJECT_BINARY_DIR}"
            "-DOUTPUT=${embedded}" -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
    DEPENDS "${page}"
    VERBATIM)
  target_sources(ty_page PRIVATE "${embedded}")
  target_compile_definitions(ty_page PRIVATE TY_PAGE_IS_BUILT)
endfunction()

# The sanitizers don't reach WebAssembly, so their build borrows the page.
if(TILEYARD_PAGE_FROM)
  if(EXISTS "${TILEYARD_PAGE_FROM}")
    configure_file("${TILEYARD_PAGE_FROM}" "${page}" COPYONLY)
    embed_page()
  endif()
  return()
endif()

set(folder "${PROJECT_BINARY_DIR}/web")
set(wasm_flags --target=wasm32-wasi -std=c17 -O2 -ffp-contract=off -mbulk-memory)
# The default stack of 64 KB would run over into the globals unnoticed.
set(wasm_link_flags -mexec-model=reactor -Wl,--stack-first,-z,stack-size=1048576,--strip-all)
set(wasm_needs "clang, lld, wasi-libc, libclang-rt-dev-wasm32, esbuild, gzip and base64")

find_program(TILEYARD_WASM_CC clang DOC "A clang that can build for wasm32-wasi")
find_program(TILEYARD_ESBUILD esbuild)
find_program(TILEYARD_GZIP gzip)
find_program(TILEYARD_BASE64 base64)
if(TILEYARD_WASM_CC AND TILEYARD_GZIP AND TILEYARD_BASE64 AND NOT TY_WASM_WORKS)
  # Only a success is remembered, so that tools installed later are noticed.
  file(WRITE "${folder}/probe.c" "#include <stdlib.h>\nvoid *probe(void) { return malloc(1); }\n")
  execute_process(COMMAND "${TILEYARD_WASM_CC}" ${wasm_flags} ${wasm_link_flags} probe.c -o probe.wasm
                  WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(NOT failed)
    set(TY_WASM_WORKS ON CACHE INTERNAL "")
  endif()
endif()
if(NOT TY_WASM_WORKS OR NOT TILEYARD_ESBUILD)
  ty_leave_out("the web page" "${wasm_needs}")
  add_custom_target(web COMMAND "${CMAKE_COMMAND}" -E echo "The web page needs ${wasm_needs}."
                        COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
  return()
endif()

ty_sources(sources src/platform/web)
set(objects "")
foreach(source IN LISTS TY_CORE_SOURCES TY_APP_SOURCES TY_PORTABLE_PLATFORM_SOURCES sources)
  string(REPLACE "${PROJECT_BINARY_DIR}/" "" name "${source}")
  string(REPLACE "${PROJECT_SOURCE_DIR}/" "" name "${name}")
  string(REPLACE "/" "-" object "${name}.o")
  add_custom_command(
    OUTPUT "${folder}/${object}"
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} "${TILEYARD_WASM_CC}" ${wasm_flags} -Wall
            -Werror=implicit-function-declaration
            "-I${PROJECT_SOURCE_DIR}/include" "-I${PROJECT_SOURCE_DIR}/src"
            "-DTY_VERSION=\"${PROJECT_VERSION}\"" -MD -MF "${folder}/${object}.d" -c "${source}"
            -o "${folder}/${object}"
    DEPENDS "${source}"
    DEPFILE "${folder}/${object}.d"
    COMMENT "Building ${name} for the web"
    VERBATIM)
  list(APPEND objects "${folder}/${object}")
endforeach()
add_custom_command(
  OUTPUT "${folder}/tileyard.wasm"
  COMMAND "${TILEYARD_WASM_CC}" --target=wasm32-wasi ${wasm_link_flags} ${objects}
          -o "${folder}/tileyard.wasm"
  DEPENDS ${objects}
  VERBATIM)

file(GLOB page_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/web/src/*"
     "${PROJECT_SOURCE_DIR}/starters/javascript/*.in")
add_custom_command(
  OUTPUT "${page}"
  COMMAND "${TILEYARD_ESBUILD}" "${PROJECT_SOURCE_DIR}/web/src/main.js" --bundle --format=esm
          --log-level=warning "--outfile=${folder}/page.js"
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${page}" "-DBUNDLE=${folder}/page.js"
          "-DWASM=${folder}/tileyard.wasm" "-DREGULAR=${TILEYARD_FONT_REGULAR}"
          "-DBOLD=${TILEYARD_FONT_BOLD}" "-DGZIP=${TILEYARD_GZIP}" "-DBASE64=${TILEYARD_BASE64}"
          -P "${PROJECT_SOURCE_DIR}/web/Page.cmake"
  DEPENDS "${folder}/tileyard.wasm" ${page_sources} "${PROJECT_SOURCE_DIR}/web/Page.cmake"
          "${PROJECT_SOURCE_DIR}/assets/icon.svg"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)
add_custom_target(web DEPENDS "${page}")
add_dependencies(web ty_core) # which generates the embedded levels and sprites

if(TILEYARD_EMBED_PAGE)
  embed_page()
  add_dependencies(ty_page web)
endif()
