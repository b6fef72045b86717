weir_part(results PUBLIC weir::json weir::store_interface PRIVATE weir::tokens SQLite::SQLite3 PkgConfig::fyaml PkgConfig::re2 ${CSV_LIBRARY})
