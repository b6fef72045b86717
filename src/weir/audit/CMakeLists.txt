weir_part(audit PUBLIC weir::config weir::setup weir::stats PRIVATE weir::eval weir::gateway weir::tokens)

weir_embed_text(weir_audit ${CMAKE_CURRENT_SOURCE_DIR}/page.css)
