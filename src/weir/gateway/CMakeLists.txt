weir_part(gateway PUBLIC weir::stats weir::store weir::upstream)
