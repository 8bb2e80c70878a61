# Each fuzz_NAME.c is a libFuzzer target, with its seeds and past findings in corpus/NAME.
# scripts/fuzz.sh builds them with TILEYARD_FUZZ. Without it they only replay the corpus, as tests.
option(TILEYARD_FUZZ "Link the fuzz targets with libFuzzer (needs clang)" OFF)

file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/fuzz_*.c")
foreach(source IN LISTS sources)
  get_filename_component(target "${source}" NAME_WE)
  string(REGEX REPLACE "^fuzz_" "" name "${target}")
  add_executable(${target} "${source}" common.c)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE ty_parts)
  if(TILEYARD_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${target} PRIVATE replay_corpus.c)
    add_test(NAME ${target} COMMAND ${target} "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  endif()
endforeach()
