// Writing a converted unit in the form that the arguments ask for.

#pragma once

#include "ast-plugin/Arguments.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace sysu {
class ClangUnit;
} // namespace sysu

namespace sysu::plugin {

/// A file appears only once it is whole, and never in place of a source file. An error in the
/// program is reported through \p Unit, and is not returned.
llvm::Error emit(clang::CompilerInstance &Clang, ClangUnit &Unit, Form What, llvm::StringRef Path);

} // namespace sysu::plugin
