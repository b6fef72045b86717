weir_part(stats PUBLIC weir::catalog weir::results weir::store PRIVATE weir::tokens Threads::Threads)
