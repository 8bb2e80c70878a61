# The room server and the client's socket.
if(PkgConfig_FOUND)
  pkg_check_modules(WEBSOCKETS QUIET IMPORTED_TARGET libwebsockets>=4.1 libuv)
endif()
if(NOT WEBSOCKETS_FOUND)
  ty_leave_out("rooms" "libwebsockets and libuv" serve join)
  return()
endif()

find_package(Threads REQUIRED)
ty_sources(sources src/net)
ty_part(net ${sources})
target_link_libraries(ty_net PUBLIC PkgConfig::WEBSOCKETS Threads::Threads)
