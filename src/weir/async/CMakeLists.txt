weir_part(async PUBLIC weir::base Boost::headers Threads::Threads)
