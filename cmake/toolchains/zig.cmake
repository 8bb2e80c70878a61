# What the two macOS toolchains share. They set CMAKE_SYSTEM_PROCESSOR and `zig_target` first.
set(CMAKE_SYSTEM_NAME Darwin)
find_program(ZIG zig REQUIRED)
set(CMAKE_C_COMPILER "${ZIG}" cc -target ${zig_target}-macos.11.0)
find_program(CMAKE_AR NAMES llvm-ar llvm-ar-14 REQUIRED)
find_program(CMAKE_RANLIB NAMES llvm-ranlib llvm-ranlib-14 REQUIRED)
set(CMAKE_INSTALL_NAME_TOOL true) # there are no shared libraries to rename
# zig knows only macOS's C library, so libiconv.tbd describes the one other that is needed.
set(CMAKE_C_STANDARD_LIBRARIES_INIT "-L${CMAKE_CURRENT_LIST_DIR}")
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined") # zig turns both on by itself
