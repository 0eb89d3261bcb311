target_sources(sysuPasses PRIVATE
  Attributes.cpp
  Calls.cpp
  DeadGlobals.cpp
  Declarations.cpp
  InlineCost.cpp
  Inliner.cpp
  PointerUses.cpp
  Stages.cpp
  WholeProgram.cpp
)
