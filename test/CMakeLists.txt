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

# The manual's examples are held to the same warnings and linters as the rest.
set(examples "${PROJECT_SOURCE_DIR}/docs/examples/extending")
add_library(sysuExamples OBJECT "${examples}/Doubling.cpp" "${examples}/ListCalls.cpp")
target_link_libraries(sysuExamples PRIVATE sysuParse sysuPP)
target_precompile_headers(sysuExamples REUSE_FROM sysuPchIR)
