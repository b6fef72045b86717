weir_part(protocol PUBLIC weir::json)
target_compile_definitions(weir_protocol PRIVATE WEIR_VERSION="${PROJECT_VERSION}")
