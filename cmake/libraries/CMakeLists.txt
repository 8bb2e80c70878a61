# The libraries that a stand-alone program carries inside it; scripts/libraries.sh builds this.
# Each is compiled from a list of its files, which leaves out what Tileyard doesn't call and spares
# the library's own slow checks. A target has the name that pkg-config gives the library.
cmake_minimum_required(VERSION 3.21)
project(tileyard_libraries C)
include(ExternalProject)

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_FLAGS_RELEASE "-O1 -DNDEBUG -w -ffunction-sections -fdata-sections")
if(NOT WIN32) # a release's newer compilers refuse these, so ours must too
  string(REPLACE "-w" "-Werror=implicit-function-declaration -Werror=int-conversion -Werror=incompatible-pointer-types"
         CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
endif()
if(CMAKE_CROSSCOMPILING AND NOT WIN32) # these are only for the tests
  string(APPEND CMAKE_C_FLAGS_RELEASE " -O0")
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A package's name becomes a variable that holds its folder.
file(STRINGS sources.txt lines REGEX "^[a-z]")
foreach(line IN LISTS lines)
  string(REGEX MATCH "^([^ ]+) ([^ ]+)" line "${line}")
  set(package ${CMAKE_MATCH_1})
  set(${package} "${SOURCES}/${package}-${CMAKE_MATCH_2}")
  if(NOT package STREQUAL "cmocka") # only the tests use it
    install(FILES "${${package}}/debian/copyright" DESTINATION licences RENAME ${package}.txt)
  endif()
endforeach()
install(FILES "${libcsv}/COPYING.LESSER" DESTINATION licences RENAME LGPL-2.1.txt)
install(FILES "${mbedtls}/LICENSE" DESTINATION licences RENAME Apache-2.0.txt)

# library(NAME FOLDER FILES pattern... [HEADERS path...] [INCLUDE folder...] [DEFINE macro...]
#         [LINK library...])
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "FILES;HEADERS;INCLUDE;DEFINE;LINK")
  list(TRANSFORM given_INCLUDE PREPEND "${folder}/")
  list(TRANSFORM given_FILES PREPEND "${folder}/")
  list(TRANSFORM given_FILES APPEND ".c")
  file(GLOB files ${given_FILES})
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_compile_definitions(${name} PRIVATE ${given_DEFINE})
  target_include_directories(${name} PRIVATE ${given_INCLUDE})
  target_link_libraries(${name} PUBLIC ${given_LINK})
  foreach(header IN LISTS given_HEADERS)
    get_filename_component(parent "${folder}/${header}" DIRECTORY)
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${parent}>")
    if(IS_DIRECTORY "${folder}/${header}")
      install(DIRECTORY "${folder}/${header}" DESTINATION include)
    else()
      install(FILES "${folder}/${header}" DESTINATION include)
    endif()
  endforeach()
  install(TARGETS ${name} EXPORT libraries ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
endfunction()

# headers_with(NAME FOLDER path...): gives a library the headers in FOLDER, but for those paths,
# where it gets the file of the same name from beside this one.
function(headers_with name folder)
  set(copy "${PROJECT_BINARY_DIR}/headers/${name}")
  file(GLOB_RECURSE headers RELATIVE "${folder}" "${folder}/*.h")
  foreach(header IN LISTS headers)
    get_filename_component(file "${header}" NAME)
    if(NOT header IN_LIST ARGN)
      set(file "${folder}/${header}")
    endif()
    configure_file("${file}" "${copy}/${header}" COPYONLY)
  endforeach()
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${copy}>")
  install(DIRECTORY "${copy}/" DESTINATION include)
endfunction()

library(zlib "${zlib}" FILES adler32 compress crc32 deflate inf* trees uncompr zutil
        HEADERS zlib.h zconf.h)
library(bzip2 "${bzip2}" FILES blocksort bzlib compress crctable decompress huffman randtable
        HEADERS bzlib.h DEFINE BZ_STRICT_ANSI BZ_EXPORT)
library(libcsv "${libcsv}" FILES libcsv HEADERS csv.h)
library(yaml-0.1 "${libyaml}" FILES src/api src/loader src/parser src/reader src/scanner
        HEADERS include/yaml.h DEFINE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5
                                      YAML_VERSION_STRING="0.2.5")
target_compile_definitions(yaml-0.1 PUBLIC YAML_DECLARE_STATIC)
library(sqlite3 "${sqlite3}" FILES sqlite3 HEADERS sqlite3.h
        DEFINE SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_DEPRECATED HAVE_USLEEP)
library(cmocka "${cmocka}" FILES src/cmocka HEADERS include/cmocka.h
        DEFINE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_STRINGS_H HAVE_VSNPRINTF HAVE_SNPRINTF)

file(CONFIGURE OUTPUT expat_config.h CONTENT
     "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n")
library(expat "${expat}/expat/lib" FILES xmlparse xmlrole xmltok HEADERS expat.h expat_external.h
        DEFINE $<$<NOT:$<BOOL:${WIN32}>>:XML_DEV_URANDOM>)
target_include_directories(expat PRIVATE "${PROJECT_BINARY_DIR}")
target_compile_definitions(expat PUBLIC XML_STATIC)

# Only the decoders, which 7z, .xz, .zst and some zip files need.
library(zstd "${libzstd}/lib" HEADERS zstd.h zstd_errors.h
        FILES common/entropy_common common/error_private common/fse_decompress common/xxhash
              common/zstd_common decompress/*
        DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INTRINSICS ZSTD_NO_INLINE ZSTD_TRACE=0 DYNAMIC_BMI2=0)
library(lzma "${xz-utils}/src/liblzma" HEADERS api/lzma.h api/lzma
        INCLUDE ../common check common delta lz lzma rangecoder simple
        FILES check/check check/crc*_fast check/sha256 common/common common/*_decoder
              common/block_util common/filter_common common/index_hash common/stream_flags_common
              common/vli_size delta/delta_common delta/delta_decoder lz/lz_decoder lzma/lzma*_decoder
              simple/simple_coder simple/simple_decoder simple/x86
        DEFINE HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H HAVE_CHECK_CRC32 HAVE_CHECK_CRC64
               HAVE_CHECK_SHA256 HAVE_DECODERS HAVE_DECODER_LZMA1 HAVE_DECODER_LZMA2
               HAVE_DECODER_DELTA HAVE_DECODER_X86)
target_compile_definitions(lzma PUBLIC LZMA_API_STATIC)

set(files acl blake2s*_ref check_magic cmdline cryptor entry entry_sparse entry_xattr hmac options ppmd?
          random rb read read_open_filename read_open_memory read_support_filter_bzip2
          read_support_filter_gzip read_support_filter_program read_support_filter_xz
          read_support_filter_zstd read_support_format_7zip read_support_format_rar*
          read_support_format_tar read_support_format_zip read_add_passphrase string string_sprintf
          util virtual windows write write_open_memory write_set_format_zip write_set_passphrase)
list(TRANSFORM files PREPEND archive_)
library(libarchive "${libarchive}/libarchive" FILES ${files} filter_fork_*
        HEADERS archive.h archive_entry.h LINK zlib bzip2 lzma zstd $<$<PLATFORM_ID:Darwin>:iconv>
        DEFINE "PLATFORM_CONFIG_H=\"${PROJECT_SOURCE_DIR}/archive_config.h\"")
target_compile_definitions(libarchive PUBLIC LIBARCHIVE_STATIC)
target_sources(libarchive PRIVATE archive_writers.c)

set(unix async core dl fs getaddrinfo getnameinfo loop loop-watcher pipe poll process proctitle
         random-devurandom signal stream tcp thread tty udp)
if(WIN32)
  set(own FILES win/* DEFINE WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00
          LINK psapi user32 advapi32 iphlpapi userenv ws2_32 dbghelp ole32 shell32)
elseif(APPLE)
  list(APPEND unix bsd-ifaddrs darwin* fsevents kqueue random-getentropy)
  list(TRANSFORM unix PREPEND unix/)
  set(own FILES ${unix} DEFINE _DARWIN_UNLIMITED_SELECT=1 _DARWIN_USE_64_BIT_INODE=1)
else()
  list(APPEND unix linux procfs-exepath random-getrandom random-sysctl-linux)
  list(TRANSFORM unix PREPEND unix/)
  set(own FILES ${unix} DEFINE _GNU_SOURCE _FILE_OFFSET_BITS=64 LINK pthread dl rt)
endif()
library(libuv "${libuv1}/src" FILES * ${own} HEADERS ../include/uv.h ../include/uv INCLUDE .)

# For pictures and films. This SDL opens no window.
library(sdl2 "${libsdl2}/src"
        FILES * atomic/* cpuinfo/* events/SDL_* file/* render/SDL_render render/software/* stdlib/*
              thread/* thread/generic/* timer/* timer/dummy/* video/* video/dummy/*
        DEFINE DYNAPI_NEEDS_DLOPEN) # having no dlopen, it then never swaps itself for another SDL
headers_with(sdl2 "${libsdl2}/include" SDL_config.h SDL_platform.h)
library(SDL2_image "${libsdl2-image}" FILES src/IMG_png src/IMG_svg HEADERS include/SDL_image.h
        DEFINE LOAD_SVG USE_STBIMAGE LINK sdl2) # so that it writes a PNG without libpng
library(freetype "${freetype}/src"
        FILES base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
              base/ftsystem cff/cff gzip/ftgzip psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth
              truetype/truetype
        DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB LINK zlib)
headers_with(freetype "${freetype}/include" freetype/config/ftmodule.h)
library(SDL2_ttf "${libsdl2-ttf}" FILES SDL_ttf HEADERS SDL_ttf.h LINK sdl2 freetype)

# For joining a room by an https link.
library(mbedtls "${mbedtls}/library" INCLUDE .
        FILES aes asn1* base64 bignum bignum_core chacha* cipher* constant_time ctr_drbg ecdh ecdsa ecp
              ecp_curves entropy* gcm md net_sockets oid pem pk pk_* pkparse platform* poly1305 rsa*
              sha1 sha256 sha512 ssl_ciphersuites ssl_client ssl_msg ssl_tls ssl_tls12_client x509
              x509_crt
        LINK $<$<BOOL:${WIN32}>:bcrypt> $<$<BOOL:${WIN32}>:ws2_32>)
headers_with(mbedtls "${mbedtls}/include" mbedtls/mbedtls_config.h)

if(WIN32) # reading Windows' headers only once makes these much quicker to build
  target_precompile_headers(libuv PRIVATE <uv.h>)
  target_precompile_headers(sdl2 PRIVATE "${libsdl2}/src/SDL_internal.h" <SDL.h>)
  target_compile_options(sdl2 PRIVATE -U__WIN32__) # a precompiled header forgets its #undef
  target_precompile_headers(libarchive PRIVATE <archive_platform.h>)
endif()

# libwebsockets has too many switches for a list of files, so its own build runs.
set(switches -DLWS_WITH_LIBUV=ON -DLWS_WITH_MBEDTLS=ON -DLWS_WITHOUT_TESTAPPS=ON -DDISABLE_WERROR=ON
             -DLWS_STATIC_PIC=ON -DLWS_WITH_NO_LOGS=ON)
foreach(part SHARED EVLIB_PLUGINS HTTP2 ZLIB LEJP LEJP_CONF LWSAC SEQUENCER SYS_SMD SYS_STATE LIBCAP
             CACHE_NSCOOKIEJAR CONMON DIR NETLINK TLS_SESSIONS)
  list(APPEND switches -DLWS_WITH_${part}=OFF)
endforeach()
if(NOT CMAKE_CROSSCOMPILING) # it would use this machine's libcap
  list(APPEND switches -DLWS_HAVE_LIBCAP=0 -DLWS_HAVE_SYS_CAPABILITY_H=0)
endif()
set(built "${PROJECT_BINARY_DIR}/websockets")
ExternalProject_Add(
  websockets SOURCE_DIR "${libwebsockets}" BINARY_DIR "${built}" DEPENDS libuv mbedtls
  INSTALL_COMMAND ""
  CMAKE_ARGS ${switches} "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" -DCMAKE_BUILD_TYPE=Release
             "-DCMAKE_C_FLAGS_RELEASE=${CMAKE_C_FLAGS_RELEASE}" -DCMAKE_POLICY_VERSION_MINIMUM=3.5
             "-DCMAKE_PROJECT_INCLUDE=${PROJECT_SOURCE_DIR}/precompile.cmake"
             "-DLWS_LIBUV_INCLUDE_DIRS=${libuv1}/include" "-DLWS_LIBUV_LIBRARIES=$<TARGET_FILE:libuv>"
             "-DLWS_MBEDTLS_INCLUDE_DIRS=${PROJECT_BINARY_DIR}/headers/mbedtls"
             "-DLWS_MBEDTLS_LIBRARIES=$<TARGET_FILE:mbedtls>" "-DMBEDTLS_LIBRARY=$<TARGET_FILE:mbedtls>")
install(DIRECTORY "${built}/include/" DESTINATION include)
install(FILES "${built}/lib/libwebsockets$<$<BOOL:${WIN32}>:_static>.a" DESTINATION lib
        RENAME libwebsockets.a)
add_library(libwebsockets INTERFACE)
target_link_libraries(libwebsockets INTERFACE "$<INSTALL_PREFIX>/lib/libwebsockets.a" libuv mbedtls)
install(TARGETS libwebsockets EXPORT libraries)

install(EXPORT libraries NAMESPACE carried:: DESTINATION lib)
