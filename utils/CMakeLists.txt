# The programs and the runtime library.

include(SysuPrograms)
add_subdirectory(runtime)
add_subdirectory(driver)
add_subdirectory(sysu-check)

sysu_program(sysu-lex USES sysuDriverTokens LLVM Option SOURCES sysu-lex.cpp)

configure_file(cmake/activate.in "${PROJECT_BINARY_DIR}/activate" @ONLY)
