sysu_library(sysuPP PCH Support USES sysuLex SOURCES TokenDump.cpp)
