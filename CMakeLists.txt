cmake_minimum_required(VERSION 3.25)
project(weir VERSION 0.1.0 DESCRIPTION "An MCP gateway that keeps tool results and definitions within budget"
        LANGUAGES CXX)

option(WEIR_TESTS "Build the unit tests" ${PROJECT_IS_TOP_LEVEL})
option(WEIR_BENCHMARKS "Build the benchmarks" OFF)
option(WEIR_FUZZERS "Build the libFuzzer targets" OFF)
set(WEIR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Parts.cmake)

# Each part may depend only on those before it.
set(WEIR_PARTS base json tokens hosts store results catalog lint stats async protocol transport config
               upstream gateway serve eval setup audit cli)
foreach(part IN LISTS WEIR_PARTS)
  add_subdirectory(src/weir/${part})
endforeach()

# A call runs this code once, with caches that other processes have emptied, so compact code is the quickest.
if(NOT WEIR_SANITIZE)
  foreach(part IN ITEMS async protocol transport upstream gateway)
    target_compile_options(weir_${part} PRIVATE $<$<CONFIG:Release>:-Os>)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT WEIR_SANITIZE)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()
if(WEIR_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
if(WEIR_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(WEIR_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
