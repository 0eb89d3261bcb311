// The graph of a translation unit that Clang has parsed, built from Clang's nodes alone.

#pragma once

#include "asg/Context.h"
#include "basic/Diagnostics.h"
#include "basic/SourceManager.h"

#include <memory>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace sysu {

class LocationMap;

class ClangUnit {
public:
  /// Null after reporting, through Clang, something that the graph cannot hold. \p Clang has parsed
  /// C without errors, and outlives the result. This recurses, so call it on a large stack.
  static std::unique_ptr<ClangUnit> convert(clang::CompilerInstance &Clang);
  ~ClangUnit();

  const LangOptions Language;
  SourceManager Sources;
  IdentifierTable Names;
  /// Hands its messages on to Clang.
  DiagnosticEngine Diags;
  asg::Context Graph;

private:
  ClangUnit(clang::CompilerInstance &Clang, const Target &Machine);

  std::unique_ptr<LocationMap> Locations;
};

} // namespace sysu
