# The token reader stands apart, so that sysu-lex need not link the parser.
sysu_library(sysuImportTokens PCH Support USES sysuLex SOURCES TokenReader.cpp)
