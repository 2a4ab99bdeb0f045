add_library(saboteur MODULE saboteur.c)
target_link_libraries(saboteur PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(saboteur PRIVATE _GNU_SOURCE)
# It is called before the sanitizers are ready.
target_compile_options(saboteur PRIVATE -fno-sanitize=all -fno-builtin -Wno-pedantic)
set_target_properties(saboteur PROPERTIES C_VISIBILITY_PRESET default)

target_sources(retick_tests PRIVATE attempt.c faults_test.c)
target_compile_definitions(retick_tests PRIVATE RETICK_SABOTEUR="$<TARGET_FILE:saboteur>")
add_dependencies(retick_tests saboteur)

if(RETICK_SANITIZE OR RETICK_COVERAGE)
  target_sources(retick PRIVATE worker_exit.c)
  target_link_options(retick PRIVATE -Wl,--wrap=_exit)
endif()
