sysu_library(sysuLex PCH Support USES sysuBasic SOURCES Numbers.cpp)
