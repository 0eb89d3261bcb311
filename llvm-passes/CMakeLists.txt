sysu_library(sysuPasses PCH IR SOURCES Pipeline.cpp)
target_include_directories(sysuPasses PRIVATE .)
foreach(folder IN ITEMS analysis scalar ipo loop nest)
  add_subdirectory(${folder})
endforeach()

sysu_plugin(SysuOpt PCH IR USES sysuPasses SOURCES Plugin.cpp)
