# retick_add_plugin(NAME SOURCE...) builds NAME.so, which every retick command takes.
function(retick_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE retick::plugin)
  set_target_properties(${name} PROPERTIES PREFIX "")
endfunction()

# retick_add_tests(SCENARIO... [COMMANDS diff verify] [GOLDEN FOLDER] [ARGS OPTION...])
#
# Registers the CTest test retick.COMMAND.STEM for each scenario and command. A scenario is a file,
# a plugin's target, or a folder of .lua files. Paths count from the calling CMakeLists.txt.
# The target retick_record writes the goldens of every call's `verify` tests.
function(retick_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "GOLDEN" "COMMANDS;ARGS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "retick_add_tests: name at least one scenario")
  endif()
  if(NOT arg_COMMANDS)
    set(arg_COMMANDS diff verify)
  endif()
  if(arg_GOLDEN)
    set(verify_options --golden "${arg_GOLDEN}")
  endif()

  set(scenarios "")
  foreach(given IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(path "${given}" ABSOLUTE)
    if(TARGET "${given}")
      set(found "${given}")
    elseif(IS_DIRECTORY "${path}" AND NOT EXISTS "${path}/main.lua" # Those two are games.
           AND NOT EXISTS "${path}/project.godot")
      file(GLOB found CONFIGURE_DEPENDS "${path}/*.lua")
    else()
      file(GLOB found "${path}")
    endif()
    if(NOT found)
      message(FATAL_ERROR "retick_add_tests: there is no scenario at '${given}'")
    endif()
    list(APPEND scenarios ${found})
  endforeach()

  set(recordings "")
  foreach(scenario IN LISTS scenarios)
    get_filename_component(stem "${scenario}" NAME_WLE)
    if(TARGET "${scenario}")
      set(scenario "$<TARGET_FILE:${scenario}>")
    endif()
    foreach(command IN LISTS arg_COMMANDS)
      add_test(NAME "retick.${command}.${stem}" WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMAND retick::cli ${command} "${scenario}" ${${command}_options} ${arg_ARGS})
      set_tests_properties("retick.${command}.${stem}" PROPERTIES LABELS retick)
    endforeach()
    list(APPEND recordings COMMAND retick::cli record "${scenario}" ${verify_options} ${arg_ARGS})
  endforeach()

  if("verify" IN_LIST arg_COMMANDS)
    if(NOT TARGET retick_record)
      add_custom_target(retick_record)
    endif()
    # Commands cannot be added to a target of another folder, so each call has one of its own.
    get_property(earlier TARGET retick_record PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    list(LENGTH earlier number)
    add_custom_target(retick_record_${number} ${recordings}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
    add_dependencies(retick_record retick_record_${number})
  endif()
endfunction()
