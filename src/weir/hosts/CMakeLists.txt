weir_part(hosts PUBLIC weir::base)
