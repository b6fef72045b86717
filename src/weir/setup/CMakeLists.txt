weir_part(setup PUBLIC weir::config PRIVATE PkgConfig::re2)
