target_sources(sysuPasses PRIVATE
  DeadCode.cpp
  Promote.cpp
  SimplifyCFG.cpp
  Stages.cpp
  combine/Combiner.cpp
)
