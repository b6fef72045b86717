find_package(GTest REQUIRED)

# One test program for each part, named after its folder.
file(GLOB parts CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM parts CMakeLists.txt)
foreach(part IN LISTS parts)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_executable(${part}_test ${sources})
  target_link_libraries(${part}_test PRIVATE weir::${part} GTest::gmock GTest::gtest_main)
  target_include_directories(${part}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Optimising test bodies doubles their build time and gains nothing.
  target_compile_options(${part}_test PRIVATE -O0)
  add_test(NAME ${part} COMMAND ${part}_test --gtest_brief=1)
endforeach()
