sysu_library(sysuPP PCH Support USES sysuLex SOURCES
  ComputedMacros.cpp
  Condition.cpp
  Conditionals.cpp
  Definitions.cpp
  Directives.cpp
  Expansion.cpp
  Files.cpp
  HeaderSearch.cpp
  Pragmas.cpp
  Preprocessor.cpp
  Printer.cpp
  Substitution.cpp
  TokenDump.cpp)
