include(CMakePackageConfigHelpers)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retick)

install(TARGETS retick retick_shared retick_static retick_plugin EXPORT retick)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sim/include/ ${PROJECT_SOURCE_DIR}/replay/include/
  TYPE INCLUDE)

install(EXPORT retick NAMESPACE retick:: FILE retick-targets.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(retick-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES retick-config.cmake retick-functions.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/retick-config-version.cmake DESTINATION ${cmake_folder})

# Paths count from the .pc file itself, so that it holds under any prefix.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN RETICK_PRIVATE_LIBS " " pc_private_libs)
configure_file(retick.pc.in retick.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retick.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT retick.1 DEPENDS retick man.sh VERBATIM
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/man.sh retick.1 ${CMAKE_CROSSCOMPILING_EMULATOR}
      $<TARGET_FILE:retick>)
  add_custom_target(retick_man ALL DEPENDS retick.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retick.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# Debian's zsh looks in one folder under /usr, and in another under any other prefix.
install(CODE "set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()")
install(FILES retick.zsh RENAME _retick DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")
install(FILES retick.bash RENAME retick
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(FILES annotations.lua RENAME retick.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/retick/lua)
install(FILES ${PROJECT_SOURCE_DIR}/docs/reference/esanim.schema.json
  DESTINATION ${CMAKE_INSTALL_DATADIR}/retick)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/scenarios
  ${PROJECT_SOURCE_DIR}/golden TYPE DOC)

if(top_level)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The retick project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdw1") # Only the adapter inside the program links it.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsleef-dev, libjansson-dev, libxxhash-dev, zlib1g-dev")
  include(CPack)
endif()
