weir_part(catalog PUBLIC weir::json PRIVATE weir::tokens PkgConfig::re2 PkgConfig::utf8proc ${STEMMER_LIBRARY})

file(GLOB word_lists CONFIGURE_DEPENDS search/lexicon/*.txt)
weir_embed_text(weir_catalog ${word_lists})
