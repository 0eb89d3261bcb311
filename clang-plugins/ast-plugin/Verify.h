// `-fplugin-arg-sysu-verify`: holding our own front end against the Clang that hosts the plugin.

#pragma once

namespace clang {
class CompilerInstance;
} // namespace clang

namespace sysu {
class ClangUnit;
} // namespace sysu

namespace sysu::plugin {

/// Parses the file again with our front end and Clang's options, and reports through Clang the
/// first place where the two trees differ. Call it on a large stack.
void verify(clang::CompilerInstance &Clang, const ClangUnit &Unit);

} // namespace sysu::plugin
