weir_part(audit PUBLIC weir::config weir::setup PRIVATE weir::eval weir::gateway weir::tokens)
