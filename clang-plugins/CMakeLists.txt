# Each folder may use only those before it.
foreach(folder IN ITEMS basic lex pp asg sema parse dump import compare irgen from-clang ast-plugin)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
