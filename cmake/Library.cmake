# The installed library weir::results: one archive of the parts that it needs, and its public headers.
set(parts base json tokens store_interface results)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:weir_\\0>" OUTPUT_VARIABLE objects)
add_library(library STATIC ${objects})
set_target_properties(library PROPERTIES OUTPUT_NAME weir_results EXPORT_NAME results LINKER_LANGUAGE CXX)
target_compile_features(library INTERFACE cxx_std_20)

# weir-config.cmake finds these again, on the machine that links.
set(public fmt::fmt tl::expected)
set(private simdjson::simdjson SQLite::SQLite3 PkgConfig::weir_dependencies weir::csv Threads::Threads)
list(TRANSFORM private REPLACE ".+" "$<LINK_ONLY:\\0>")
target_link_libraries(library INTERFACE "$<INSTALL_INTERFACE:${public};${private}>")

set(headers base/result.hpp json/build.hpp json/value.hpp results/call.hpp results/shaper.hpp
            store/memory_store.hpp store/store.hpp tokens/counter.hpp)
list(TRANSFORM headers PREPEND src/weir/)
target_sources(library INTERFACE FILE_SET HEADERS BASE_DIRS src FILES ${headers})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(weir-config-version.cmake COMPATIBILITY SameMinorVersion)
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/weir)
install(TARGETS library EXPORT weir-targets ARCHIVE COMPONENT library FILE_SET HEADERS COMPONENT library)
install(EXPORT weir-targets NAMESPACE weir:: DESTINATION ${folder} COMPONENT library)
install(FILES cmake/weir-config.cmake ${PROJECT_BINARY_DIR}/weir-config-version.cmake DESTINATION ${folder}
        COMPONENT library)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libweir-dev COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libweir-dev
        COMPONENT library)
