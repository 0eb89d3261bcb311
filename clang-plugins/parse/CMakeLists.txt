sysu_library(sysuParse PCH Support USES sysuSema SOURCES
  Asm.cpp
  Attributes.cpp
  Declarations.cpp
  Declarators.cpp
  Expressions.cpp
  Parser.cpp
  Primaries.cpp
  Specifiers.cpp
  Statements.cpp
)
