weir_part(config PUBLIC weir::catalog weir::hosts weir::lint weir::protocol weir::results weir::transport
                 PRIVATE tomlplusplus::tomlplusplus)
