# The room server and the client's socket.
ty_find(WEBSOCKETS libwebsockets>=4.1 libuv)
if(NOT WEBSOCKETS_FOUND)
  ty_leave_out("rooms" "libwebsockets and libuv" serve join)
  return()
endif()

ty_sources(sources src/net)
ty_part(net ${sources})
target_link_libraries(ty_net PUBLIC WEBSOCKETS)
