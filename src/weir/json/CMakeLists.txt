weir_part(json PUBLIC weir::base PRIVATE simdjson::simdjson)
