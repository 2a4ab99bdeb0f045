add_executable(refuse refuse.c)
target_compile_options(refuse PRIVATE -fno-sanitize=all)
target_compile_definitions(refuse PRIVATE _GNU_SOURCE)
add_dependencies(retick_tests refuse)
