target_sources(sysuPasses PRIVATE
  Stages.cpp
)
