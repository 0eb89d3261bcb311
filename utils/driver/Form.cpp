// The names and suffixes of forms and inputs.

#include "driver/Form.h"
#include "driver/Failure.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

#include <optional>

using namespace llvm;

namespace sysu::driver {
namespace {

struct FormInfo {
  Form Id;
  StringLiteral Name, Suffix;
  Stage Writer;
};

constexpr FormInfo Forms[] = {
#define FORM(ID, NAME, SUFFIX, STAGE) {Form::ID, NAME, SUFFIX, Stage::STAGE},
#include "driver/Forms.def"
};

bool isCxx(StringRef Path, StringRef Language) {
  if (Language != "none")
    return Language.starts_with("c++");
  static constexpr StringLiteral Suffixes[] = {".cc", ".cpp", ".cxx", ".c++", ".C", ".hpp", ".ii"};
  return is_contained(Suffixes, sys::path::extension(Path));
}

InputKind kindBySuffix(StringRef Path) {
  // Only in `.C` and `.S` does a capital mean something.
  return StringSwitch<InputKind>(sys::path::extension(Path))
      .Cases({".c", ".h"}, InputKind::C)
      .CaseLower(".sy", InputKind::SysY)
      .CaseLower(".i", InputKind::Preprocessed)
      .CasesLower({".tokens", ".txt"}, InputKind::Tokens)
      .CaseLower(".json", InputKind::JsonTree)
      .CasesLower({".ll", ".bc"}, InputKind::IR)
      .Case(".s", InputKind::Assembly)
      .Case(".S", InputKind::AssemblyWithMacros)
      .Default(Path == "-" ? InputKind::C : InputKind::ForLinker);
}

std::optional<InputKind> kindByName(StringRef Language) {
  return StringSwitch<std::optional<InputKind>>(Language)
      .Cases({"c", "c-header"}, InputKind::C)
      .Cases({"sysy", "sy"}, InputKind::SysY)
      .Cases({"cpp-output", "pp"}, InputKind::Preprocessed)
      .Case("tokens", InputKind::Tokens)
      .Cases({"json", "ast-json"}, InputKind::JsonTree)
      .Cases({"ir", "llvm", "bc"}, InputKind::IR)
      .Cases({"assembler", "asm"}, InputKind::Assembly)
      .Case("assembler-with-cpp", InputKind::AssemblyWithMacros)
      .Default(std::nullopt);
}

/// What \p Kind is called in a message, and the first form that it can be written in.
std::pair<StringRef, Form> describe(InputKind Kind) {
  switch (Kind) {
  case InputKind::C:
  case InputKind::SysY:
  case InputKind::Preprocessed:
    return {"source", Form::Preprocessed};
  case InputKind::Tokens:
    return {"a token dump", Form::Tokens};
  case InputKind::JsonTree:
    return {"a JSON tree", Form::Tree};
  case InputKind::IR:
    return {"LLVM IR", Form::Tac};
  case InputKind::Assembly:
  case InputKind::AssemblyWithMacros:
    return {"assembly", Form::Object};
  case InputKind::ForLinker:
    return {"a file for the linker, by its suffix", Form::Executable};
  }
  llvm_unreachable("unknown kind of input");
}

} // namespace

StringRef nameOf(Form F) { return Forms[static_cast<size_t>(F)].Name; }
StringRef suffixOf(Form F) { return Forms[static_cast<size_t>(F)].Suffix; }
Stage stageOf(Form F) { return Forms[static_cast<size_t>(F)].Writer; }

std::string formNames(Stage First, Stage Last) {
  std::string Names;
  for (const FormInfo &Info : Forms)
    if (Info.Writer >= First && Info.Writer <= Last)
      Names.append(Names.empty() ? "" : " ").append(Info.Name);
  return Names;
}

Expected<Form> parseForm(StringRef Name, Stage First, Stage Last) {
  for (const FormInfo &Info : Forms)
    if (Info.Name == Name && Info.Writer >= First && Info.Writer <= Last)
      return Info.Id;
  return failure("unknown form '" + Name + "'; the forms are: " + formNames(First, Last));
}

Expected<InputKind> classifyInput(StringRef Path, StringRef Language) {
  if (isCxx(Path, Language))
    return failure("'" + Path + "' is C++, which is not supported; sysu compiles C and SysY");
  if (Language == "none")
    return kindBySuffix(Path);
  if (std::optional<InputKind> Kind = kindByName(Language))
    return *Kind;
  return failure("unknown kind of input in '-x " + Language + "'");
}

bool hasSourceSuffix(StringRef Path) {
  InputKind Kind = kindBySuffix(Path);
  return Kind == InputKind::C || Kind == InputKind::SysY || isCxx(Path, "none");
}

Error checkReachable(const Input &In, Form F) {
  auto [Description, First] = describe(In.Kind);
  if (F >= First)
    return Error::success();
  return failure("'" + In.Path + "' is " + Description + ", which comes after the form '" +
                 nameOf(F) + "'");
}

} // namespace sysu::driver
