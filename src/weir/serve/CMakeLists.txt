weir_part(serve PUBLIC weir::gateway PRIVATE OpenSSL::Crypto PkgConfig::prometheus)
