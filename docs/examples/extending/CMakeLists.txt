cmake_minimum_required(VERSION 4.4)
project(Extending LANGUAGES C CXX)

find_package(Sysu REQUIRED)

sysu_add_pass_plugin(Doubling Doubling.cpp)

add_executable(list-calls ListCalls.cpp)
target_link_libraries(list-calls PRIVATE Sysu::FrontEnd)
