pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
file(GLOB_RECURSE suites CONFIGURE_DEPENDS sim/*.c replay/*.c cli/*.c)

add_executable(retick_tests ${sources} ${suites})
target_link_libraries(retick_tests PRIVATE retick_sim retick_lua retick_replay PkgConfig::CRITERION)
target_compile_definitions(retick_tests PRIVATE _GNU_SOURCE
  RETICK_BUILD="${PROJECT_BINARY_DIR}" RETICK_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(retick_tests PRIVATE -O0 -Wno-pedantic -Wno-missing-prototypes -Wno-shadow)
set_target_properties(retick_tests PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(retick_tests retick retick_shared retick_static turret)

add_test(NAME retick_tests COMMAND retick_tests)
# Without this, Criterion passes a test that leaks.
set_tests_properties(retick_tests PROPERTIES ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)

add_subdirectory(fuzz)
add_subdirectory(faults)
add_subdirectory(wall)
