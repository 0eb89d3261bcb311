sysu_library(sysuAsg PCH Support USES sysuBasic SOURCES
  Constness.cpp
  Context.cpp
  Decl.cpp
  Evaluate.cpp
  EvaluateBuiltin.cpp
  EvaluateOperator.cpp
  Expr.cpp
  Layout.cpp
  Mangle.cpp
  Node.cpp
  PrintExpr.cpp
  PrintType.cpp
  Type.cpp
  Types.cpp
  Walk.cpp
)
