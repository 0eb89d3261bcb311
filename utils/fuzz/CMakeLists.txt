# The fuzzers always compile, so that they do not rot; they link under SYSU_SANITIZE.
foreach(reader IN ITEMS Preprocessor Parser Tokens Json)
  add_library(sysuFuzz${reader} OBJECT ${reader}.cpp)
  target_link_libraries(sysuFuzz${reader} PRIVATE sysuImport sysuImportTokens sysuIRGen sysuPP)
  target_precompile_headers(sysuFuzz${reader} REUSE_FROM sysuPchIR)
  if(SYSU_SANITIZE)
    string(TOLOWER "fuzz-${reader}" program)
    sysu_program(${program} USES sysuImport sysuImportTokens sysuIRGen sysuPP SHARED_LLVM
      SOURCES $<TARGET_OBJECTS:sysuFuzz${reader}>)
    target_link_options(${program} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
