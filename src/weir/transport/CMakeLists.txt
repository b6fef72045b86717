weir_part(transport PUBLIC weir::async weir::json PRIVATE weir::protocol ${CMAKE_DL_LIBS} OpenSSL::Crypto)
set_source_files_properties(http/transfer.cpp PROPERTIES COMPILE_DEFINITIONS WEIR_VERSION="${PROJECT_VERSION}")
# See http/libcurl.hpp for why it is not linked.
target_include_directories(weir_transport SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
