# libtileyard: the engine and the games. It needs nothing but the C library.
ty_sources(TY_CORE_SOURCES src/base src/engine src/scene src/games src/registry)
ty_embed(levels ty_level_files "${PROJECT_SOURCE_DIR}/levels" *.level order.txt)
ty_embed(sprites ty_sprite_files "${PROJECT_SOURCE_DIR}/assets/sprites" *.svg)
ty_embed(weights ty_weights_files "${PROJECT_SOURCE_DIR}/weights" *.weights)
list(APPEND TY_CORE_SOURCES "${levels}" "${sprites}" "${weights}")

add_library(ty_core STATIC ${TY_CORE_SOURCES})
set_target_properties(ty_core PROPERTIES OUTPUT_NAME tileyard)
target_include_directories(ty_core PUBLIC "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(ty_core PRIVATE TY_VERSION="${PROJECT_VERSION}")
target_link_libraries(ty_core PUBLIC m)

if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # GCC takes Windows' stack to be aligned for AVX, and it isn't (its bug 54412).
  set(vectorised ${TY_CORE_SOURCES})
  list(FILTER vectorised INCLUDE REGEX "/src/(engine/batch|engine/learning/|games/[a-z]+/training/)")
  set_source_files_properties(${vectorised} PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
