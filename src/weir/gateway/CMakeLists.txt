weir_part(gateway PUBLIC weir::store weir::upstream)
