file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(lua_sources ${sources})
list(FILTER sources EXCLUDE REGEX "/sim/lua/[^/]*$")
list(FILTER lua_sources INCLUDE REGEX "/sim/lua/[^/]*$")

add_library(retick_sim OBJECT ${sources})
target_link_libraries(retick_sim PUBLIC PkgConfig::RETICK_DEPS m)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set_source_files_properties(entities/loops_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  target_compile_definitions(retick_sim PRIVATE RTK_HAS_AVX2_LOOPS)
endif()

# Objects, not an archive: the binding's pow() must always be linked in, to replace the C library's.
add_library(retick_lua OBJECT ${lua_sources})
target_link_libraries(retick_lua PUBLIC retick_sim PkgConfig::RETICK_LUA)
# The walk makes five calls into liblua for each field.
target_compile_options(retick_lua PRIVATE -fno-plt)
