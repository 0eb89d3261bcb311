target_sources(sysuPasses PRIVATE
  Calls.cpp
  PointerUses.cpp
)
