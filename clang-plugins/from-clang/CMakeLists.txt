sysu_library(sysuFromClang PCH Clang USES sysuDump SOURCES
  Attrs.cpp
  ClangUnit.cpp
  Decls.cpp
  Exprs.cpp
  LocationMap.cpp
  Stmts.cpp
  Types.cpp
)
