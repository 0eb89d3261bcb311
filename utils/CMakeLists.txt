# The programs and the runtime library.

include(SysuPrograms)
add_subdirectory(runtime)
add_subdirectory(explorer)
add_subdirectory(driver)
add_subdirectory(sysu-check)
add_subdirectory(fuzz)

sysu_program(sysu-lex USES sysuDriverTokens LLVM Option SOURCES sysu-lex.cpp)
sysu_program(sysu-parse USES sysuDriverTree LLVM Option SOURCES sysu-parse.cpp)

set(components Option IRReader BitWriter Passes Plugins)
foreach(target IN ITEMS X86 AArch64 RISCV)
  list(APPEND components ${target}CodeGen ${target}AsmParser)
endforeach()
sysu_program(sysu-cc USES sysuDriver LLVM ${components} SOURCES sysu-cc.cpp)

# sysu-cc's twin, which can host plugins.
sysu_program(sysu-cc-shared USES sysuDriver SHARED_LLVM SOURCES sysu-cc.cpp)
target_compile_definitions(sysu-cc-shared PRIVATE SYSU_HOSTS_PLUGINS)
set_target_properties(sysu-cc-shared PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

add_dependencies(sysu-cc sysy)
add_dependencies(sysu-cc-shared sysy)

configure_file(cmake/activate.in "${PROJECT_BINARY_DIR}/activate" @ONLY)
add_subdirectory(rule-check)
