// Clang's own `-ast-dump=json`, into a string.

#pragma once

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/ASTConsumers.h"
#include "clang/Frontend/FrontendAction.h"

namespace sysu {

class ClangJsonAction : public clang::ASTFrontendAction {
public:
  explicit ClangJsonAction(std::string &Json) : Json(Json) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &,
                                                        llvm::StringRef) override {
    return clang::CreateASTDumper(std::make_unique<llvm::raw_string_ostream>(Json), "",
                                  /*DumpDecls=*/true, false, false, false, clang::ADOF_JSON);
  }

  std::string &Json;
};

} // namespace sysu
