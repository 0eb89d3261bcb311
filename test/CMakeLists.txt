# What lit.cfg.py needs to know of this build.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/llvm-bin.txt" CONTENT "${LLVM_TOOLS_BINARY_DIR}")
add_subdirectory(check)
add_subdirectory(driver)

# `ctest` and the target `check` both run all the suites; `check` first builds everything.
find_program(SYSU_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
set(lit "${CMAKE_COMMAND}" -E env "SYSU_BUILD=${PROJECT_BINARY_DIR}"
  "${SYSU_LIT}" --succinct --verbose "${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME lit COMMAND ${lit})
add_custom_target(check
  COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}"
  COMMAND ${lit}
  USES_TERMINAL VERBATIM)
