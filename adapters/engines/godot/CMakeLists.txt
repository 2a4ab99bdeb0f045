# Builds `launch` and `library.so`, and copies the scripts, into the folder that the program takes
# this adapter's files from.
set(folder ${RETICK_BUILT_ADAPTERS}/engines/godot)
file(REMOVE_RECURSE ${folder}/scripts)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(STATUS "Godot games are left out: they need x86-64")
  return()
endif()

set(runtimes ${PROJECT_SOURCE_DIR}/adapters/runtimes)
set(base ${PROJECT_SOURCE_DIR}/sim/base)
include(${runtimes}/native/options.cmake)
# Godot may be started with another system's libraries, so these need only C's.
add_compile_definitions(XXH_INLINE_ALL)
include_directories(SYSTEM ${RETICK_DEPS_INCLUDE_DIRS})
link_libraries(m ${CMAKE_DL_LIBS})
set(shared ${runtimes}/native/link/pipes.c ${base}/map.c ${base}/names.c ${base}/text.c
  ${base}/vector.c)

file(GLOB sources CONFIGURE_DEPENDS launch/*.c ${runtimes}/gdscript/*.c)
add_executable(retick_godot_launch ${sources} ${shared} ${runtimes}/native/desktop/display.c)
set_target_properties(retick_godot_launch PROPERTIES OUTPUT_NAME launch
  RUNTIME_OUTPUT_DIRECTORY $<1:${folder}>)

file(GLOB sources CONFIGURE_DEPENDS library/*.c)
add_library(retick_godot_library MODULE ${sources} ${shared} ${runtimes}/native/process/copies.c)
target_compile_options(retick_godot_library PRIVATE -ftls-model=initial-exec)
target_link_options(retick_godot_library PRIVATE LINKER:-z,now LINKER:-z,defs)
set_target_properties(retick_godot_library PROPERTIES OUTPUT_NAME library PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY $<1:${folder}>)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scripts/*)
foreach(script ${scripts} idioms.json)
  configure_file(${script} ${folder}/${script} COPYONLY)
endforeach()

set_property(GLOBAL APPEND PROPERTY RETICK_ADAPTER_TARGETS retick_godot_launch retick_godot_library)
