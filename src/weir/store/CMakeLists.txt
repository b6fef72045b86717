weir_part(store PUBLIC weir::base PRIVATE Boost::url PkgConfig::hiredis PkgConfig::zstd SQLite::SQLite3 Threads::Threads)
