weir_part(transport PUBLIC weir::async weir::json PRIVATE weir::protocol CURL::libcurl OpenSSL::Crypto)
set_source_files_properties(http/transfer.cpp PROPERTIES COMPILE_DEFINITIONS WEIR_VERSION="${PROJECT_VERSION}")
