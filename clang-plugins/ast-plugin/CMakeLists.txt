sysu_library(sysuAstPlugin PCH Clang USES sysuCompare sysuFromClang sysuIRGen sysuParse sysuPP SOURCES
  Arguments.cpp
  Emit.cpp
  Verify.cpp
)
sysu_plugin(SysuAst PCH Clang USES sysuAstPlugin "${SYSU_CLANG_LIBRARY}" SOURCES
  Plugin.cpp
  "${PROJECT_SOURCE_DIR}/llvm-passes/HostCheck.cpp"
)
