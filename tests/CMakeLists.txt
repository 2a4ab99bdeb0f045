pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

file(GLOB sources CONFIGURE_DEPENDS support/*.c conformance/*.c)
list(FILTER sources EXCLUDE REGEX "/give_orders[.]c$")
file(GLOB_RECURSE suites CONFIGURE_DEPENDS sim/*.c replay/*.c cli/*.c)
file(GLOB today_suites CONFIGURE_DEPENDS cli/today/*.c)
list(REMOVE_ITEM suites ${today_suites})

add_executable(retick_tests ${sources} ${suites})
add_executable(retick_today_tests ${sources} ${today_suites})
add_executable(give_orders conformance/give_orders.c)
target_link_libraries(give_orders PRIVATE retick_sim retick_replay)
foreach(tests retick_tests retick_today_tests)
  target_link_libraries(${tests} PRIVATE retick_sim retick_lua retick_replay PkgConfig::CRITERION)
  target_compile_definitions(${tests} PRIVATE _GNU_SOURCE
    RETICK_BUILD="${PROJECT_BINARY_DIR}" RETICK_SOURCE="${PROJECT_SOURCE_DIR}")
  target_compile_options(${tests} PRIVATE -O0 -Wno-pedantic -Wno-missing-prototypes -Wno-shadow)
  add_dependencies(${tests} retick give_orders)
endforeach()
set_target_properties(retick_tests PROPERTIES ENABLE_EXPORTS ON)
set_target_properties(retick_today_tests PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(retick_tests retick_shared retick_static turret)

add_test(NAME retick_tests COMMAND retick_tests)
# Without this, Criterion passes a test that leaks.
set_tests_properties(retick_tests PROPERTIES ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)

add_subdirectory(fuzz)
add_subdirectory(faults)
add_subdirectory(wall)
