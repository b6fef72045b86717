weir_part(upstream PUBLIC weir::config)
