# A wheel's extension module, tileyard._native, and its command. scikit-build-core adds the rest.
set(TILEYARD_WINDOWS_PYTHON "" CACHE PATH "To cross-compile: a Python for Windows, with NumPy")
find_package(Threads REQUIRED)
ty_sources(sources python/native)

if(TILEYARD_WINDOWS_PYTHON)
  file(GLOB library "${TILEYARD_WINDOWS_PYTHON}/python3?*.dll")
  add_library(_native MODULE ${sources})
  set_target_properties(_native PROPERTIES PREFIX "" SUFFIX .pyd)
  target_include_directories(_native SYSTEM PRIVATE "${TILEYARD_WINDOWS_PYTHON}/include"
                             "${TILEYARD_WINDOWS_PYTHON}/Lib/site-packages/numpy/_core/include")
  target_link_libraries(_native PRIVATE "${library}")
else()
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy)
  python_add_library(_native MODULE WITH_SOABI ${sources})
  target_link_libraries(_native PRIVATE Python::NumPy)
endif()
target_link_libraries(_native PRIVATE ty_core Threads::Threads)
if(MINGW)
  target_compile_definitions(_native PRIVATE MS_WIN64)
  target_link_options(_native PRIVATE -static)
endif()
set_target_properties(_native ty_core PROPERTIES C_VISIBILITY_PRESET hidden)
install(TARGETS _native DESTINATION tileyard COMPONENT python)

# The program itself goes among the environment's commands, so no Python starts on the way to it.
if(TILEYARD_STANDALONE)
  get_filename_component(built "${TILEYARD_STANDALONE}" ABSOLUTE BASE_DIR "${PROJECT_SOURCE_DIR}")
  install(PROGRAMS "${built}/tileyard${CMAKE_EXECUTABLE_SUFFIX}" DESTINATION "${SKBUILD_SCRIPTS_DIR}"
          COMPONENT python)
  install(DIRECTORY "${built}/licences/" DESTINATION "${SKBUILD_METADATA_DIR}/licenses" COMPONENT python)
elseif(TILEYARD_PROGRAM)
  install(TARGETS tileyard DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/licences/" DESTINATION "${SKBUILD_METADATA_DIR}/licenses"
          COMPONENT python)
endif()
