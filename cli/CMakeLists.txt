file(GLOB sources CONFIGURE_DEPENDS *.c)

add_executable(retick ${sources})
target_link_libraries(retick PRIVATE retick_sim retick_lua retick_replay)
# Plugins call the kernel in the program that loads them.
set_target_properties(retick PROPERTIES ENABLE_EXPORTS ON EXPORT_NAME cli
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(retick::cli ALIAS retick)
