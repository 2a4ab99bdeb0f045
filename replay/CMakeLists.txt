file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# Pages, styles and adapters ship inside the program: a/b.js becomes `const char rtk_asset_b_js[]`.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS *.html *.css *.js *.py *.lua)
foreach(asset ${assets})
  get_filename_component(name ${asset} NAME)
  string(MAKE_C_IDENTIFIER "rtk_asset_${name}" symbol)
  add_custom_command(OUTPUT ${symbol}.c DEPENDS ${asset} embed.cmake
    COMMAND ${CMAKE_COMMAND} -DASSET=${asset} -DSYMBOL=${symbol}
      -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  list(APPEND sources ${symbol}.c)
endforeach()

add_library(retick_replay OBJECT ${sources})
target_link_libraries(retick_replay PUBLIC retick_sim ${CMAKE_DL_LIBS})
