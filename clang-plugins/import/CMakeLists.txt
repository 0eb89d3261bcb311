# The token reader stands apart, so that sysu-lex need not link the parser.
sysu_library(sysuImportTokens PCH Support USES sysuLex SOURCES TokenReader.cpp)

sysu_library(sysuImport PCH Support USES sysuParse sysuDump SOURCES
  JsonLocations.cpp
  JsonNode.cpp
  ReadAttrs.cpp
  ReadDecls.cpp
  ReadExprs.cpp
  ReadStmts.cpp
  ReadTypes.cpp
  TextReader.cpp
  TreeReader.cpp
  Verify.cpp
)
sysu_use_rapidjson(sysuImport)
