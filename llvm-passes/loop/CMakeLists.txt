target_sources(sysuPasses PRIVATE
  Delete.cpp
  ExitValues.cpp
  InductionVariables.cpp
  InvariantMotion.cpp
  LoopCopy.cpp
  LoopDriver.cpp
  LoopFacts.cpp
  LoopMemory.cpp
  MemoryIdioms.cpp
  MemoryPromotion.cpp
  Peel.cpp
  Rotate.cpp
  Stages.cpp
  Unroll.cpp
  Unswitch.cpp
  Widen.cpp
)
