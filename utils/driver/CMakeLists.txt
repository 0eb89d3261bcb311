# The driver is several libraries, so that each program builds and links only the stages it runs.

set(options "${CMAKE_CURRENT_BINARY_DIR}/Options.inc")
add_custom_command(OUTPUT "${options}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" -gen-opt-parser-defs "-I$<JOIN:${LLVM_INCLUDE_DIRS},;-I>"
    "${CMAKE_CURRENT_SOURCE_DIR}/Options.td" -o "${options}"
  DEPENDS Options.td COMMAND_EXPAND_LISTS VERBATIM)

sysu_library(sysuDriverTokens PCH Support USES sysuPP SOURCES
  "${options}"
  CommandLine.cpp
  Failure.cpp
  Files.cpp
  Form.cpp
  FrontOptions.cpp
  Process.cpp
  Standalone.cpp
  Unit.cpp
)
target_include_directories(sysuDriverTokens PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(CommandLine.cpp PROPERTIES
  COMPILE_DEFINITIONS "SYSU_VERSION=\"${PROJECT_VERSION}\"")
