file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# Pages and styles ship inside the program: a/b.js becomes `const char rtk_asset_b_js[]`.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS *.html *.css *.js)
foreach(asset ${assets})
  get_filename_component(name ${asset} NAME)
  string(MAKE_C_IDENTIFIER "rtk_asset_${name}" symbol)
  add_custom_command(OUTPUT ${symbol}.c DEPENDS ${asset} embed.cmake
    COMMAND ${CMAKE_COMMAND} -DASSET=${asset} -DSYMBOL=${symbol}
      -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  list(APPEND sources ${symbol}.c)
endforeach()

# So do the adapters, each with what its manifest says.
file(GLOB_RECURSE adapter_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/adapters/*)
list(FILTER adapter_files EXCLUDE REGEX /__pycache__/)
get_property(adapter_targets GLOBAL PROPERTY RETICK_ADAPTER_TARGETS)
list(APPEND adapter_files ${adapter_targets})
# The list is a dependency too, so that a file that is removed leaves the program.
file(CONFIGURE OUTPUT adapter_files.txt CONTENT "${adapter_files}")
add_custom_command(OUTPUT adapters.c
  DEPENDS ${adapter_files} ${CMAKE_CURRENT_BINARY_DIR}/adapter_files.txt game/read_manifests.cmake
  COMMAND ${CMAKE_COMMAND} -DADAPTERS=${PROJECT_SOURCE_DIR}/adapters -DOUTPUT=adapters.c
    -DBUILT=${RETICK_BUILT_ADAPTERS}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/game/read_manifests.cmake)
list(APPEND sources adapters.c)

add_library(retick_replay OBJECT ${sources})
target_link_libraries(retick_replay PUBLIC retick_sim ${CMAKE_DL_LIBS})

# What all code that includes <retick.h> needs. A plugin needs no more: the program has the kernel.
add_library(retick_plugin INTERFACE)
target_include_directories(retick_plugin INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sim/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/replay/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_options(retick_plugin INTERFACE $<$<COMPILE_LANGUAGE:C,CXX>:-ffp-contract=off>)

set(objects $<TARGET_OBJECTS:retick_sim> $<TARGET_OBJECTS:retick_replay>)
add_library(retick_shared SHARED ${objects})
add_library(retick_static STATIC ${objects})
foreach(library retick_shared retick_static)
  target_link_libraries(${library} PUBLIC retick_plugin PRIVATE ${RETICK_PRIVATE_LIBS})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME retick
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
set_target_properties(retick_shared PROPERTIES VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(retick_shared PRIVATE LINKER:--gc-sections LINKER:--as-needed)

set_target_properties(retick_shared PROPERTIES EXPORT_NAME retick)
set_target_properties(retick_static PROPERTIES EXPORT_NAME static)
set_target_properties(retick_plugin PROPERTIES EXPORT_NAME plugin)
add_library(retick::retick ALIAS retick_shared)
add_library(retick::static ALIAS retick_static)
add_library(retick::plugin ALIAS retick_plugin)
