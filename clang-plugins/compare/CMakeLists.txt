sysu_library(sysuCompare PCH Support USES sysuBasic SOURCES
  Difference.cpp
  TokenList.cpp
  TreeOutline.cpp
)
sysu_use_rapidjson(sysuCompare)
