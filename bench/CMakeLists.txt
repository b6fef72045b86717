find_package(benchmark REQUIRED)

# PART_bench.cpp times the part PART.
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX REPLACE "_.*" "" part ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE weir::${part} benchmark::benchmark)
endforeach()
