cmake_minimum_required(VERSION 3.20)
project(retick VERSION 1.0.0 LANGUAGES C
  DESCRIPTION "Replays game logic under any frame times and says whether it behaved the same")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(RETICK_TESTS "Build the tests" ${top_level})
option(RETICK_INSTALL "Add the install rules" ${top_level})
option(RETICK_WERROR "Treat warnings as errors" ${top_level})
option(RETICK_SANITIZE "Build with ASan and UBSan" OFF)
option(RETICK_COVERAGE "Count the lines that run, for gcov" OFF)
option(RETICK_FUZZ "Build the libFuzzer targets; needs clang" OFF)
if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds once instead of twice, which would change the hashes.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes
  -Wmissing-prototypes $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
  $<$<BOOL:${RETICK_WERROR}>:-Werror>)
add_compile_definitions(RTK_VERSION="${PROJECT_VERSION}")
if(RETICK_SANITIZE)
  # Without no-recover, a test that overflows an int still passes.
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(RETICK_COVERAGE)
  add_compile_options(--coverage)
  add_compile_definitions(RETICK_COVERAGE)
  add_link_options(--coverage)
endif()
if(RETICK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
include_directories(. sim/include replay/include)

find_package(PkgConfig REQUIRED)
pkg_check_modules(RETICK_DEPS REQUIRED IMPORTED_TARGET GLOBAL libxxhash sleef jansson zlib)
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
set(RETICK_PRIVATE_LIBS ${RETICK_DEPS_LDFLAGS} -lm ${dl_flags})
pkg_search_module(RETICK_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua>=5.4)

include(GNUInstallDirs)
include(cli/package/retick-functions.cmake)

add_subdirectory(sim)
add_subdirectory(replay)
add_subdirectory(cli)
if(RETICK_INSTALL)
  add_subdirectory(cli/package)
endif()
if(top_level)
  retick_add_plugin(turret scenarios/turret.c)
endif()
if(RETICK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
