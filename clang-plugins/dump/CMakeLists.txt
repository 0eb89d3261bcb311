sysu_library(sysuDump PCH Support USES sysuAsg SOURCES
  Describe.cpp
  DescribeDecl.cpp
  DescribeStmt.cpp
  Graph.cpp
  JsonPrinter.cpp
  JsonTree.cpp
  SymbolTables.cpp
  Symbols.cpp
  TextTree.cpp
)
