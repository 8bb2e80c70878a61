# Fills web/src/page.html with the script that esbuild bundled, the engine and the fonts. Run by the
# `web` target with ROOT, OUTPUT, BUNDLE, WASM, REGULAR, BOLD, GZIP and BASE64 set.
cmake_minimum_required(VERSION 3.21)
set(size_limit 1500000)

# pack(VARIABLE FILE): the file gzipped and in base64; empty if there is no such file.
function(pack variable file)
  set(text "")
  if(EXISTS "${file}")
    execute_process(COMMAND "${GZIP}" -9n COMMAND "${BASE64}" INPUT_FILE "${file}"
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" "" text "${text}")
  endif()
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

set(FILES "")
function(add_file name file)
  pack(text "${file}")
  set(FILES "${FILES}<script type=\"text/plain\" data-file=\"${name}\">${text}</script>\n" PARENT_SCOPE)
endfunction()

add_file(engine "${WASM}")
add_file(regular "${REGULAR}")
add_file(bold "${BOLD}")
file(GLOB starters "${ROOT}/starters/javascript/*.in")
foreach(file IN LISTS starters)
  get_filename_component(name "${file}" NAME_WE)
  add_file("starters/${name}" "${file}")
endforeach()

file(READ "${BUNDLE}" SCRIPT)
file(READ "${ROOT}/web/src/page.css" STYLE)
execute_process(COMMAND "${BASE64}" INPUT_FILE "${ROOT}/assets/icon.svg" OUTPUT_VARIABLE ICON
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" "" ICON "${ICON}")

file(READ "${ROOT}/web/src/page.html" page)
string(CONFIGURE "${page}" page @ONLY)
string(LENGTH "${page}" size)
if(size GREATER size_limit)
  message(WARNING "tileyard.html has ${size} bytes, over its budget of ${size_limit}.")
endif()
file(WRITE "${OUTPUT}" "${page}")
