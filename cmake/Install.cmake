# What `cmake --install` installs: the components `program` and `library`. The target `installed` builds both.
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/weir.1.gz ${generated}/weir ${generated}/_weir ${generated}/weir.fish
                   COMMAND weir generate man > weir.1
                   COMMAND gzip -9nf weir.1
                   COMMAND weir generate bash > weir
                   COMMAND weir generate zsh > _weir
                   COMMAND weir generate fish > weir.fish
                   DEPENDS weir WORKING_DIRECTORY ${generated} VERBATIM)

file(READ LICENSE license)
file(READ NOTICE notice)
file(CONFIGURE OUTPUT copyright CONTENT "@license@\n@notice@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LICENSE NOTICE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data ${CMAKE_INSTALL_DATADIR})
file(GLOB pages CONFIGURE_DEPENDS *.md)
install(TARGETS weir)
install(FILES ${pages} ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES ${generated}/weir.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/weir DESTINATION ${data}/bash-completion/completions)
install(FILES ${generated}/weir.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES ${generated}/_weir DESTINATION ${data}/zsh/site-functions)

include(cmake/Library.cmake)
add_custom_target(installed ALL DEPENDS ${generated}/weir.1.gz)
add_dependencies(installed library)
