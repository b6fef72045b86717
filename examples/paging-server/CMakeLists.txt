cmake_minimum_required(VERSION 3.25)
project(paging_server LANGUAGES CXX)

find_package(weir 0.1 REQUIRED)

add_executable(paging_server main.cpp)
target_link_libraries(paging_server PRIVATE weir::results)
