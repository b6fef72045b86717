weir_part(transport PUBLIC weir::async weir::json)
