# macOS on Arm, with zig.
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(zig_target aarch64)
include("${CMAKE_CURRENT_LIST_DIR}/zig.cmake")
