# Choices made before project(), each only where the user made none.

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(SYSU_CLANGXX clang++-22)
  if(SYSU_CLANGXX)
    set(CMAKE_CXX_COMPILER "${SYSU_CLANGXX}")
  endif()
endif()

# LLVM's CMake package runs checks in C, and Debian's clang-22 brings no `cc`.
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  find_program(SYSU_C_COMPILER NAMES cc clang-22)
  if(SYSU_C_COMPILER)
    set(CMAKE_C_COMPILER "${SYSU_C_COMPILER}")
  endif()
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a Release build")
option(SYSU_SANITIZE "Build under AddressSanitizer and UBSan, with the fuzzers; needs Clang" OFF)
option(SYSU_WERROR "Treat compiler warnings as errors" OFF)
