# The page's own files are compiled in, so that sysu-cc needs nothing beside it to write one.
foreach(part IN ITEMS html css js)
  file(READ page.${part} PAGE_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.${part})
endforeach()
configure_file(PageFiles.inc.in PageFiles.inc @ONLY)

sysu_library(sysuExplorer PCH IR USES sysuCompare sysuDump sysuPP sysuTac SOURCES
  CodeRows.cpp
  FrontRows.cpp
  Graphs.cpp
  Page.cpp
  PassLog.cpp
  SourceMap.cpp
)
target_include_directories(sysuExplorer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
