sysu_library(sysuLex PCH Support USES sysuBasic SOURCES
  Lexer.cpp
  Numbers.cpp
  Strings.cpp
  UnknownTokens.cpp)
