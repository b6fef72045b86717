weir_part(store PUBLIC weir::store_interface
          PRIVATE Boost::url PkgConfig::hiredis PkgConfig::zstd SQLite::SQLite3 Threads::Threads)

# Store and MemoryStore alone, so that users of the results library need none of the libraries above.
add_library(weir_store_interface STATIC memory_store.cpp)
add_library(weir::store_interface ALIAS weir_store_interface)
target_link_libraries(weir_store_interface PUBLIC weir::base)
get_target_property(sources weir_store SOURCES)
list(FILTER sources EXCLUDE REGEX "/memory_store\\.cpp$")
set_target_properties(weir_store PROPERTIES SOURCES "${sources}")
