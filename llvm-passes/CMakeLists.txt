add_subdirectory(tac)

sysu_library(sysuPasses PCH IR USES sysuTac SOURCES Lift.cpp Passes.cpp Pipeline.cpp Registry.cpp)
target_include_directories(sysuPasses PRIVATE .)
foreach(folder IN ITEMS analysis scalar ipo loop nest)
  add_subdirectory(${folder})
endforeach()

sysu_plugin(SysuOpt PCH IR USES sysuPasses SOURCES HostCheck.cpp Plugin.cpp)
