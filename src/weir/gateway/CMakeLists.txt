weir_part(gateway PUBLIC weir::upstream)
