cmake_minimum_required(VERSION 4.4)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/utils/cmake")
include(SysuDefaults)

project(Sysu VERSION 0.1.0 LANGUAGES C CXX)

include(SysuLLVM)
include(SysuTargets)

enable_testing()

add_subdirectory(clang-plugins)
add_subdirectory(llvm-passes)
add_subdirectory(utils)
add_subdirectory(test)

include(SysuInstall)
