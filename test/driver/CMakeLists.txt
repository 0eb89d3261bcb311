sysu_plugin(SysuCountFunctions PCH IR SOURCES Inputs/CountFunctions.cpp)
