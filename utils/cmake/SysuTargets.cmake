# The flags that every target shares, and the functions that declare targets.

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "^(GNU|Clang)$" OR
    (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
    (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "sysu needs GCC 16 or Clang 22, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})
# -fPIC for programs too, so that one precompiled header serves every kind of target.
add_compile_options(-fPIC -fno-semantic-interposition -ffunction-sections -fdata-sections
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  $<$<BOOL:${SYSU_WERROR}>:-Werror>
  $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>
  # GCC sees unset storage in LLVM's small containers and in std::variant.
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
add_link_options(LINKER:--gc-sections)
if(SYSU_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr,function
    -O1 -fno-sanitize-recover=all -gline-tables-only)
  # The plugins bring the runtime into hosts that lack it, so it is a shared library for all.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE runtime COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET runtime PARENT_PATH runtime_folder)
  add_link_options(-fsanitize=address,undefined -shared-libsan "LINKER:-rpath,${runtime_folder}")
  set(SYSU_STATIC OFF)
endif()
if(SYSU_LLD AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_link_options("--ld-path=${SYSU_LLD}")
endif()

foreach(headers IN ITEMS Support IR Clang)
  add_library(sysuPch${headers} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/pch/Empty.cpp")
  target_precompile_headers(sysuPch${headers} PRIVATE "${CMAKE_CURRENT_LIST_DIR}/pch/${headers}.h")
endforeach()

# sysu_library(NAME PCH Support|IR|Clang [USES library...] [SOURCES file...])
#
# The library of the current folder. Its headers are included as "folder/Header.h", through a
# link that only its users have on their path: including a folder outside USES does not compile.
# USES names only libraries declared earlier, so that folders cannot use each other in a circle.
function(sysu_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "USES;SOURCES")
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET ${used})
      message(FATAL_ERROR "${name} may not use ${used}, which comes after it in docs/architecture.md")
    endif()
  endforeach()

  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${folder}" SYMBOLIC)

  add_library(${name} STATIC ${arg_SOURCES})
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${root}>")
  target_link_libraries(${name} PUBLIC ${arg_USES})
  target_precompile_headers(${name} REUSE_FROM sysuPch${arg_PCH})
endfunction()

# sysu_plugin(NAME PCH IR|Clang [USES library...] SOURCES file...)
#
# A plugin shares its host's LLVM, so it links the shared library and never the archives.
function(sysu_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "USES;SOURCES")
  add_library(${name} MODULE ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_USES} LLVM)
  target_link_options(${name} PRIVATE LINKER:-z,defs LINKER:-Bsymbolic-functions
    "LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  target_precompile_headers(${name} REUSE_FROM sysuPch${arg_PCH})
endfunction()

function(sysu_use_rapidjson name)
  find_path(SYSU_RAPIDJSON rapidjson/reader.h HINTS "${LLVM_INSTALL_PREFIX}/include" REQUIRED)
  target_include_directories(${name} SYSTEM PRIVATE "${SYSU_RAPIDJSON}")
  # Its stack adds to a null pointer before it first grows.
  target_compile_options(${name} PRIVATE $<$<BOOL:${SYSU_SANITIZE}>:-fno-sanitize=pointer-overflow>)
endfunction()
