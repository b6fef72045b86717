# PART_TOPIC_fuzz.cpp fuzzes the part PART.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX REPLACE "_.*" "" part ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE weir::${part})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
