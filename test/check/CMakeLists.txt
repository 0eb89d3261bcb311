sysu_plugin(SysuWrongPasses PCH IR SOURCES Inputs/WrongPasses.cpp)
