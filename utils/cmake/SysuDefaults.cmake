# Choices made before project(), each only where the user made none.

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(SYSU_CLANGXX clang++-22)
  if(SYSU_CLANGXX)
    set(CMAKE_CXX_COMPILER "${SYSU_CLANGXX}")
  endif()
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a Release build")
option(SYSU_WERROR "Treat compiler warnings as errors" OFF)
