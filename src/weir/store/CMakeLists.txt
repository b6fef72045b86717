weir_part(store PUBLIC weir::base)
