# Loading levels. Only Tiled maps need libraries.
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/formats/*.c")
ty_part(formats ${sources})

ty_find(TILED expat zlib)
if(TILED_FOUND)
  ty_sources(sources src/formats/tiled)
  target_sources(ty_formats PRIVATE ${sources})
  target_link_libraries(ty_formats PRIVATE TILED)
  target_compile_definitions(ty_formats PUBLIC TY_HAVE_TILED)
else()
  ty_leave_out("Tiled maps" "Expat and zlib (libexpat1-dev, zlib1g-dev)")
endif()

if(TILEYARD_TESTS AND NOT TILEYARD_LIBRARIES)
  enable_testing()
  add_subdirectory("${PROJECT_SOURCE_DIR}/tests/fuzz" tests/fuzz)
endif()
