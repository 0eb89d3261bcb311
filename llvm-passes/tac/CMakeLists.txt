sysu_library(sysuTac PCH IR SOURCES
  Code.cpp
  ControlFlowGraph.cpp
  Dag.cpp
  Notations.cpp
  PrinterPass.cpp
  Scope.cpp
  SourceTypes.cpp
  Spelling.cpp
  StackCode.cpp
  Translate.cpp
  TranslateControl.cpp
  TranslateMemory.cpp
  Tuples.cpp
)

sysu_library(sysuInterpreter PCH IR USES sysuTac SOURCES
  Actions.cpp
  Builtins.cpp
  Folding.cpp
  Libc.cpp
  Machine.cpp
  Memory.cpp
  Routine.cpp
  Statics.cpp
  Trace.cpp
)
