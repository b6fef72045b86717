weir_part(base PUBLIC fmt::fmt tl::expected PRIVATE PkgConfig::utf8proc Threads::Threads)
