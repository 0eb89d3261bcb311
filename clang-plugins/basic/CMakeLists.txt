add_custom_command(OUTPUT TargetFacts.inc
  COMMAND "${CMAKE_COMMAND}" "-DCLANG=${SYSU_CLANG}" -DOUTPUT=TargetFacts.inc
    -P "${CMAKE_CURRENT_SOURCE_DIR}/AskClang.cmake"
  DEPENDS AskClang.cmake "${SYSU_CLANG}"
  COMMENT "Asking Clang for each target's macros and header paths"
  VERBATIM)

sysu_library(sysuBasic PCH Support SOURCES
  Attributes.cpp
  Builtins.cpp
  DiagnosticPrinter.cpp
  Diagnostics.cpp
  Identifier.cpp
  Scanner.cpp
  Snippet.cpp
  SourceManager.cpp
  Target.cpp
  TargetFacts.inc
  TokenKinds.cpp
  WarningOptions.cpp)
target_include_directories(sysuBasic PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
