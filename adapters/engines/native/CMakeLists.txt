# Builds `launch` and `preload.so` into the folder that the program takes this adapter's files from.
set(folder ${RETICK_BUILT_ADAPTERS}/engines/native)
pkg_check_modules(RETICK_DW IMPORTED_TARGET libdw libelf)
if(NOT RETICK_NATIVE OR NOT RETICK_DW_FOUND OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "C and C++ games are left out: they need libdw, and x86-64")
  file(REMOVE_RECURSE ${folder})
  return()
endif()

configure_file(idioms.json ${folder}/idioms.json COPYONLY)

include(${PROJECT_SOURCE_DIR}/adapters/runtimes/native/options.cmake)
link_libraries(PkgConfig::RETICK_DW PkgConfig::RETICK_DEPS m ${CMAKE_DL_LIBS})

file(GLOB sources CONFIGURE_DEPENDS launch/*.c)
add_executable(retick_native_launch ${sources}
  ${PROJECT_SOURCE_DIR}/adapters/runtimes/native/desktop/display.c)
set_target_properties(retick_native_launch PROPERTIES OUTPUT_NAME launch
  RUNTIME_OUTPUT_DIRECTORY $<1:${folder}>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ${PROJECT_SOURCE_DIR}/adapters/runtimes/native/*.c)
list(FILTER sources EXCLUDE REGEX "/launch/[^/]*$|/desktop/display.c$")
set(base ${PROJECT_SOURCE_DIR}/sim/base)
add_library(retick_native_preload MODULE ${sources} ${base}/map.c ${base}/names.c ${base}/text.c
  ${base}/vector.c)
# A game's exception may pass through a hook. A symbol bound late would run the loader in a handler.
target_compile_options(retick_native_preload PRIVATE -fexceptions -ftls-model=initial-exec)
target_link_options(retick_native_preload PRIVATE LINKER:-z,now LINKER:-z,defs)
set_target_properties(retick_native_preload PROPERTIES OUTPUT_NAME preload PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY $<1:${folder}>)

set_property(GLOBAL APPEND PROPERTY RETICK_ADAPTER_TARGETS retick_native_launch retick_native_preload)
