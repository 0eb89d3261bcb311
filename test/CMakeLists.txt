# What lit.cfg.py needs to know of this build.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/llvm-bin.txt" CONTENT "${LLVM_TOOLS_BINARY_DIR}")
add_subdirectory(check)
