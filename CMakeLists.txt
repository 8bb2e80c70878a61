cmake_minimum_required(VERSION 3.21)
project(tileyard VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Four classic course games on one deterministic engine")

option(TILEYARD_PROGRAM "Build the tileyard program, not only the library" ON)
set(TILEYARD_STANDALONE "" CACHE STRING "For a wheel: a folder that scripts/standalone.sh has built")
option(TILEYARD_TESTS "Build the unit tests" OFF)
option(TILEYARD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TILEYARD_WERROR "Treat warnings as errors" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla -Wformat=2 -Wno-missing-field-initializers -Wno-overlength-strings
                    -ffp-contract=off)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # Cutting a label to fit its buffer is what snprintf is used for here.
  add_compile_options(-Wno-format-truncation -fno-semantic-interposition)
endif()
if(MINGW)
  # mingw-w64's printf is the standard's, but GCC would check formats against Microsoft's.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wformat=0>)
endif()
if(TILEYARD_WERROR)
  add_compile_options(-Werror)
endif()
if(TILEYARD_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
include(cmake/Helpers.cmake)
include(cmake/Core.cmake)
if(TILEYARD_PROGRAM AND NOT TILEYARD_STANDALONE)
  include(cmake/Program.cmake)
  if(NOT SKBUILD AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
    include(cmake/Install.cmake)
  endif()
endif()
if(SKBUILD)
  add_subdirectory(python)
endif()
