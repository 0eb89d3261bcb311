// The forms that a program is read from and written in.

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace sysu::driver {

enum class Stage { Tokens, Tree, ThreeAddress, IR, Machine, Link };

enum class Form {
#define FORM(ID, NAME, SUFFIX, STAGE) ID,
#include "Forms.def"
};

llvm::StringRef nameOf(Form F);
llvm::StringRef suffixOf(Form F);
Stage stageOf(Form F);

/// The names of the forms from stage \p First to stage \p Last, with spaces between.
std::string formNames(Stage First, Stage Last);

/// The form called \p Name, among those from stage \p First to stage \p Last.
llvm::Expected<Form> parseForm(llvm::StringRef Name, Stage First, Stage Last);

enum class InputKind {
  C,
  SysY,
  Preprocessed,
  Tokens,
  JsonTree,
  IR,
  Assembly,
  AssemblyWithMacros,
  /// Objects, libraries, and any file with an unknown suffix.
  ForLinker
};

struct Input {
  /// "-" is standard input.
  std::string Path;
  InputKind Kind;

  bool needsPreprocessor() const { return Kind <= InputKind::Preprocessed; }
  bool isAssembly() const {
    return Kind == InputKind::Assembly || Kind == InputKind::AssemblyWithMacros;
  }
};

/// The kind of \p Path: the one that -x \p Language names or, if that is "none", its suffix.
llvm::Expected<InputKind> classifyInput(llvm::StringRef Path, llvm::StringRef Language);

/// Whether \p Path is named like a file that people write by hand.
bool hasSourceSuffix(llvm::StringRef Path);

/// Fails unless \p In is early enough in the pipeline to be written as \p F.
llvm::Error checkReachable(const Input &In, Form F);

} // namespace sysu::driver
