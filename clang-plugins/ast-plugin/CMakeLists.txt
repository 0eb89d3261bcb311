sysu_library(sysuAstPlugin PCH Clang USES sysuFromClang sysuIRGen SOURCES
  Arguments.cpp
  Emit.cpp
)
sysu_plugin(SysuAst PCH Clang USES sysuAstPlugin "${SYSU_CLANG_LIBRARY}" SOURCES
  Plugin.cpp
  "${PROJECT_SOURCE_DIR}/llvm-passes/HostCheck.cpp"
)
