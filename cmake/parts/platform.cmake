# The native front ends and the host that they share. Each is left out if its library is missing.
ty_find(SDL sdl2>=2.0.22)
ty_find(SDL_IMAGE SDL2_image>=2.0.2)
ty_find(SDL_TTF SDL2_ttf>=2.0.18)
ty_find(CURSES ncursesw)

# The browser build uses these as well.
set(TY_PORTABLE_PLATFORM_SOURCES "${PROJECT_SOURCE_DIR}/src/platform/page_words.c"
                                 "${PROJECT_SOURCE_DIR}/src/platform/seating.c"
                                 "${PROJECT_SOURCE_DIR}/src/platform/synth.c")
ty_sources(sources src/platform/native)
ty_part(native ${sources} ${TY_PORTABLE_PLATFORM_SOURCES})
foreach(part ty_formats ty_runner ty_net)
  if(TARGET ${part})
    target_link_libraries(ty_native PUBLIC ${part})
  endif()
endforeach()

# The art is drawn for Inter; the others stand in where it isn't installed.
set(font_folders "$ENV{HOME}/Library/Fonts" /Library/Fonts /System/Library/Fonts/Supplemental)
foreach(folder opentype/inter truetype/inter rsms-inter-fonts inter truetype/dejavu dejavu-sans-fonts
               TTF truetype/liberation truetype/liberation2 liberation-sans truetype/noto)
  list(APPEND font_folders "/usr/share/fonts/${folder}" "/usr/local/share/fonts/${folder}")
endforeach()
find_file(TILEYARD_FONT_REGULAR DOC "The font to embed" PATHS ${font_folders} NO_DEFAULT_PATH
          NAMES Inter-Regular.otf Inter-Regular.ttf LiberationSans-Regular.ttf NotoSans-Regular.ttf
                Arial.ttf DejaVuSans.ttf)
find_file(TILEYARD_FONT_BOLD DOC "Its bold weight" PATHS ${font_folders} NO_DEFAULT_PATH
          NAMES Inter-Bold.otf Inter-Bold.ttf LiberationSans-Bold.ttf NotoSans-Bold.ttf
                "Arial Bold.ttf" DejaVuSans-Bold.ttf)

set(fonts "${PROJECT_BINARY_DIR}/generated/fonts") # scripts/standalone.sh borrows these too
if(TILEYARD_FONT_REGULAR AND TILEYARD_FONT_BOLD)
  configure_file("${TILEYARD_FONT_REGULAR}" "${fonts}/regular" COPYONLY)
  configure_file("${TILEYARD_FONT_BOLD}" "${fonts}/bold" COPYONLY)
endif()

if(SDL_FOUND AND SDL_IMAGE_FOUND AND SDL_TTF_FOUND AND TILEYARD_FONT_REGULAR AND TILEYARD_FONT_BOLD)
  ty_embed(embedded_fonts ty_font_files "${fonts}" regular bold)
  ty_sources(sources src/platform/picture)
  ty_part(picture ${sources} "${embedded_fonts}")
  target_link_libraries(ty_picture PUBLIC SDL SDL_IMAGE SDL_TTF)
else()
  ty_leave_out("the window and pictures" "SDL2, SDL2_image, SDL2_ttf and a font such as Inter" render)
endif()

# The SDL that a stand-alone program carries can only draw pictures.
if(TARGET ty_picture AND NOT TILEYARD_LIBRARIES)
  ty_embed(icon ty_icon_files "${PROJECT_SOURCE_DIR}/assets" icon.svg)
  ty_sources(sources src/platform/window)
  ty_part(window ${sources} "${icon}")
  target_link_libraries(ty_window PUBLIC ty_native ty_picture)

  # What bench/front_ends.c runs beside the program.
  set(folder "${PROJECT_SOURCE_DIR}/bench/front_ends")
  add_executable(empty_window EXCLUDE_FROM_ALL "${folder}/empty_window.c")
  target_include_directories(empty_window PRIVATE src include)
  target_link_libraries(empty_window PRIVATE SDL)
  add_library(stop_at_first_frame MODULE EXCLUDE_FROM_ALL "${folder}/stop_at_first_frame.c")
  target_compile_definitions(stop_at_first_frame PRIVATE _GNU_SOURCE)
  target_link_libraries(stop_at_first_frame PRIVATE SDL ${CMAKE_DL_LIBS})
  cmake_language(DEFER CALL add_dependencies bench_front_ends empty_window stop_at_first_frame tileyard)
endif()

if(CURSES_FOUND)
  ty_sources(sources src/platform/terminal)
  ty_part(terminal ${sources})
  target_compile_definitions(ty_terminal PRIVATE NCURSES_WIDECHAR=1)
  target_link_libraries(ty_terminal PUBLIC ty_native PRIVATE CURSES)
else()
  ty_leave_out("play in the terminal" "ncursesw")
endif()

# The page as a screen for this program. It needs the page itself too, which is known only later.
if(TARGET ty_net)
  ty_sources(sources src/platform/browser)
  ty_part(browser ${sources})
  target_link_libraries(ty_browser PUBLIC ty_native ty_page)
endif()
