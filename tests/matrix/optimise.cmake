# Adds the flags in OPTIMISE to the code that plays a run, and so decides its hashes. The rest only
# compares and reports, and is built once for all of a compiler's rows.
function(optimise_runs)
  file(GLOB_RECURSE sources sim/*.c replay/pacing/*.c replay/input/*.c replay/clip/*.c replay/run/*.c
    replay/scenario/*.c scenarios/turret.c)
  set_property(SOURCE ${sources} DIRECTORY . sim replay APPEND PROPERTY COMPILE_OPTIONS ${OPTIMISE})
endfunction()
cmake_language(DEFER CALL optimise_runs)
