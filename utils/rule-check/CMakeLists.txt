add_executable(sysu-rule-check Evaluate.cpp Generate.cpp Main.cpp)
target_link_libraries(sysu-rule-check PRIVATE LLVM)
target_precompile_headers(sysu-rule-check REUSE_FROM sysuPchIR)
