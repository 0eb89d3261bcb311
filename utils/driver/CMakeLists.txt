# The driver is several libraries, so that each program builds and links only the stages it runs.

set(options "${CMAKE_CURRENT_BINARY_DIR}/Options.inc")
add_custom_command(OUTPUT "${options}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" -gen-opt-parser-defs "-I$<JOIN:${LLVM_INCLUDE_DIRS},;-I>"
    "${CMAKE_CURRENT_SOURCE_DIR}/Options.td" -o "${options}"
  DEPENDS Options.td COMMAND_EXPAND_LISTS VERBATIM)

sysu_library(sysuDriverTokens PCH Support USES sysuPP sysuImportTokens SOURCES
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

sysu_library(sysuDriverTree PCH Support USES sysuDriverTokens sysuParse sysuDump sysuImport SOURCES Tree.cpp)

sysu_library(sysuDriver PCH IR USES sysuDriverTree sysuExplorer sysuIRGen sysuPasses sysuInterpreter SOURCES
  BackEnd.cpp
  CodeOptions.cpp
  Compile.cpp
  Driver.cpp
  Explore.cpp
  Interpret.cpp
  LLVMMessages.cpp
  LargeStack.cpp
  Optimiser.cpp
  Plan.cpp
  Processor.cpp
  ReadIR.cpp
  Toolchain.cpp
)
set_source_files_properties(Toolchain.cpp PROPERTIES
  COMPILE_DEFINITIONS "SYSU_CLANG=\"${SYSU_CLANG}\";SYSU_LLD=\"${SYSU_LLD}\"")
# The interpreter calls the runtime library.
set_source_files_properties(Interpret.cpp PROPERTIES INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/utils/runtime/include")
target_link_libraries(sysuDriver INTERFACE "${PROJECT_BINARY_DIR}/lib/libsysy.a")
