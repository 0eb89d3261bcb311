# sysu-check hosts pass plugins and Clang, so it links their shared libraries.

add_library(sysuCheckClang OBJECT ClangDumps.cpp)
target_link_libraries(sysuCheckClang PRIVATE sysuDriverTokens sysuFromClang)
target_precompile_headers(sysuCheckClang REUSE_FROM sysuPchClang)
add_dependencies(sysuCheckClang sysuDriverTokens)

add_executable(sysu-check
  Behaviour.cpp
  Blame.cpp
  Compare.cpp
  Diff.cpp
  Grade.cpp
  Grader.cpp
  Limited.cpp
  Main.cpp
  Marks.cpp
  Reports.cpp
  Steps.cpp
)
sysu_closure(sysuDriverTree sysuCompare)
target_link_libraries(sysu-check PRIVATE sysuCheckClang ${closure} "${SYSU_CLANG_LIBRARY}" LLVM)
target_precompile_headers(sysu-check REUSE_FROM sysuPchIR)
set_source_files_properties(Behaviour.cpp ClangDumps.cpp Grader.cpp PROPERTIES
  COMPILE_DEFINITIONS "SYSU_CLANG=\"${SYSU_CLANG}\"")
add_dependencies(sysu-check SysuOpt sysy)
