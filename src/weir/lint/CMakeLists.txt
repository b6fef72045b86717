weir_part(lint PUBLIC weir::catalog weir::results PRIVATE weir::tokens PkgConfig::re2)
