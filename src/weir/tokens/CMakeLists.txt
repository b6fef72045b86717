include(${PROJECT_SOURCE_DIR}/cmake/Vocabulary.cmake)
weir_find_vocabulary(vocabulary)

set(generator ${PROJECT_SOURCE_DIR}/tools/token_tables)
add_executable(generate_token_tables ${generator}/main.cpp)
target_include_directories(generate_token_tables PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(generate_token_tables PRIVATE OpenSSL::Crypto)
# It is a step of the build, so it runs without sanitizers, which need rights that a build may lack.
target_compile_options(generate_token_tables PRIVATE -fno-sanitize=all)
target_link_options(generate_token_tables PRIVATE -fno-sanitize=all)

set(tables ${CMAKE_CURRENT_BINARY_DIR}/token_tables.bin)
add_custom_command(OUTPUT ${tables}
                   COMMAND generate_token_tables ${vocabulary} ${generator}/unicode_kinds.txt ${tables}
                   DEPENDS generate_token_tables ${vocabulary} ${generator}/unicode_kinds.txt VERBATIM)

weir_part(tokens PUBLIC weir::base)
set_source_files_properties(tables_elf.cpp PROPERTIES OBJECT_DEPENDS ${tables}
                            COMPILE_DEFINITIONS WEIR_TOKEN_TABLES="${tables}")
