# Finds LLVM 22 and its Clang, even where another version is the default.

find_package(LLVM 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "LLVM 22.1 was not found. Run utils/setup, or pass -DLLVM_DIR=PREFIX/lib/cmake/llvm.")
endif()

find_program(SYSU_CLANG clang PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH REQUIRED)
find_library(SYSU_CLANG_LIBRARY clang-cpp PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)
find_program(SYSU_LLD ld.lld PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
