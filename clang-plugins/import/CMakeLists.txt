# The token reader stands apart, so that sysu-lex need not link the parser.
sysu_library(sysuImportTokens PCH Support USES sysuLex SOURCES TokenReader.cpp)

find_path(SYSU_RAPIDJSON rapidjson/reader.h REQUIRED)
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
target_include_directories(sysuImport SYSTEM PRIVATE "${SYSU_RAPIDJSON}")
