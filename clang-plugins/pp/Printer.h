// The preprocessor's own outputs: -E, -dM and -M.

#pragma once

#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace sysu {

class Preprocessor;

/// Reads all of \p PP and prints it as C. -P leaves out the line markers.
void printPreprocessed(Preprocessor &PP, llvm::raw_ostream &OS, bool LineMarkers = true);

/// Reads all of \p PP and prints the macros that are then defined, sorted by name.
void printMacros(Preprocessor &PP, llvm::raw_ostream &OS);

struct DependencyOptions {
  std::vector<std::string> Targets; ///< Printed as they are: see quoteForMake.
  bool SystemHeaders = true;        ///< False for -MM and -MMD.
  bool PhonyTargets = false;        ///< -MP
};

/// Prints a rule for `make` that names the files which \p PP has read so far.
void printDependencies(const Preprocessor &PP, const DependencyOptions &Options,
                       llvm::raw_ostream &OS);

/// Escapes a path for a rule, as -MQ and the default target need.
std::string quoteForMake(llvm::StringRef Path);

} // namespace sysu
