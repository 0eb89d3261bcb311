# sysu-check hosts pass plugins, so it links the shared LLVM.
add_executable(sysu-check Behaviour.cpp Blame.cpp Main.cpp Steps.cpp)
sysu_closure(sysuDriverTokens)
target_link_libraries(sysu-check PRIVATE ${closure} LLVM)
target_precompile_headers(sysu-check REUSE_FROM sysuPchIR)
set_source_files_properties(Behaviour.cpp PROPERTIES COMPILE_DEFINITIONS "SYSU_CLANG=\"${SYSU_CLANG}\"")
add_dependencies(sysu-check SysuOpt sysy)
