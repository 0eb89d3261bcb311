sysu_library(sysuBasic PCH Support SOURCES TokenKinds.cpp)
