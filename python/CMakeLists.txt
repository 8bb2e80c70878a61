# The extension module tileyard._native. scikit-build-core adds the Python files.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(Threads REQUIRED)

ty_sources(sources python/native)
python_add_library(_native MODULE WITH_SOABI ${sources})
target_link_libraries(_native PRIVATE ty_core Python::NumPy Threads::Threads)
set_target_properties(_native ty_core PROPERTIES C_VISIBILITY_PRESET hidden)
install(TARGETS _native DESTINATION tileyard COMPONENT python)
