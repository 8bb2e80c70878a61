# `cmake --install`, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(made "${PROJECT_BINARY_DIR}/packaging")

add_library(ty_shared SHARED $<TARGET_OBJECTS:ty_core>)
set_target_properties(
  ty_shared PROPERTIES OUTPUT_NAME tileyard EXPORT_NAME tileyard LINKER_LANGUAGE C
                       VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                       LIBRARY_OUTPUT_DIRECTORY "${made}")
target_link_libraries(ty_shared PRIVATE m)
target_compile_features(ty_shared INTERFACE c_std_11)
if(APPLE)
  target_link_options(ty_shared PRIVATE "LINKER:-exported_symbol,_ty_*")
else()
  target_link_options(ty_shared PRIVATE "-Wl,--version-script=${packaging}/libtileyard.map")
endif()

install(TARGETS tileyard ty_core)
install(TARGETS ty_shared EXPORT tileyard INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/tileyard TYPE INCLUDE)

set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/tileyard")
install(EXPORT tileyard NAMESPACE tileyard:: FILE tileyard-config.cmake DESTINATION "${folder}")
write_basic_package_version_file("${made}/tileyard-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES "${made}/tileyard-config-version.cmake" DESTINATION "${folder}")

# The pkg-config file finds the prefix from its own place, so that any --prefix works.
file(RELATIVE_PATH TY_PREFIX_FROM_PKGCONFIG "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")
configure_file("${packaging}/tileyard.pc.in" "${made}/tileyard.pc" @ONLY)
install(FILES "${made}/tileyard.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# The program writes its own manual and completions, from the tables that it parses with.
install(CODE "
  foreach(kind man bash zsh)
    execute_process(COMMAND \"$<TARGET_FILE:tileyard>\" help --\${kind}
                    OUTPUT_FILE \"${made}/tileyard.\${kind}\" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()")
set(share "${CMAKE_INSTALL_DATADIR}")
install(FILES "${made}/tileyard.man" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" RENAME tileyard.6)
install(FILES "${made}/tileyard.bash" DESTINATION "${share}/bash-completion/completions" RENAME tileyard)
# zsh looks in the first folder under /usr/local, and on Debian in the second under /usr.
foreach(folder site-functions vendor-completions)
  install(FILES "${made}/tileyard.zsh" DESTINATION "${share}/zsh/${folder}" RENAME _tileyard)
endforeach()
install(FILES "${packaging}/tileyard.desktop" DESTINATION "${share}/applications")
install(FILES assets/icon.svg DESTINATION "${share}/icons/hicolor/scalable/apps" RENAME tileyard.svg)
install(DIRECTORY levels DESTINATION "${share}/tileyard")
install(FILES "${PROJECT_BINARY_DIR}/tileyard.html" DESTINATION "${share}/tileyard" OPTIONAL)
install(FILES README.md LICENSE CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs licences TYPE DOC)
install(FILES "${packaging}/copyright" TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tileyard contributors")
set(CPACK_PACKAGE_DESCRIPTION "MacGyver's Escape, BotMod, Capture the Flag and Pipes in the Desert,
with solvers, bots, a level editor, tournaments, rooms and a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded when first needed, so dpkg-shlibdeps can't see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsdl2-image-2.0-0, libsdl2-ttf-2.0-0, libwebsockets-evlib-uv")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, ffmpeg, python3")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${packaging}/triggers")
include(CPack)
