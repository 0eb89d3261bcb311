target_sources(sysuPasses PRIVATE
)
