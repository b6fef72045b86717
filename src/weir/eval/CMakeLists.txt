weir_part(eval PUBLIC weir::catalog weir::async PRIVATE weir::tokens weir::transport)
