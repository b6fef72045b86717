weir_part(lint PUBLIC weir::catalog weir::hosts weir::results PRIVATE weir::tokens PkgConfig::re2)
