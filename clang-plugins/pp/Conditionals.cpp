// #if and its kin: which group of lines is read, and skipping the others.

#include "pp/Engine.h"

using namespace llvm;
using namespace sysu;

/// Reads a branch's condition. Sets \p Guard if all it asks is that this macro be undefined.
bool Preprocessor::Engine::testBranch(const Token &Name, Identifier *&Guard) {
  Directive Kind = directiveOf(Name);
  if (Kind == Directive::If || Kind == Directive::Elif)
    return evaluateCondition(Guard);
  if (Kind == Directive::Else) {
    expectEndOfDirective(Name);
    return true;
  }

  Token Operand;
  Lex->lex(Operand);
  Identifier *Tested = macroName(Operand, /*ToChange=*/false);
  if (!Tested)
    return false;
  expectEndOfDirective(Name);
  if (Kind == Directive::Ifdef || Kind == Directive::Elifdef)
    return Tested->Definition;
  Guard = Tested;
  return !Tested->Definition;
}

void Preprocessor::Engine::handleIf(const Token &Name) {
  Identifier *Guard = nullptr;
  bool IsTaken = testBranch(Name, Guard);
  if (OpenFile &File = Files.back(); File.Guarding == GuardState::AtStart) {
    File.Guarding = Guard ? GuardState::Inside : GuardState::None;
    File.Guard = Guard;
  }
  Conditionals.push_back({Name.Loc, IsTaken});
  if (!IsTaken)
    skipToTakenBranch();
}

/// An #elif, #else or #endif after a group that was read.
void Preprocessor::Engine::handleBranch(const Token &Name) {
  if (Conditionals.size() == Files.back().OuterConditionals)
    Diags.report(Name.Loc, diag::err_pp_without_if) << Name.spelling();
  else if (!beginBranch(Name))
    skipToTakenBranch();
}

/// Whether the lines after this #elif, #else or #endif are read.
bool Preprocessor::Engine::beginBranch(const Token &Name) {
  Directive Kind = directiveOf(Name);
  OpenFile &File = Files.back();
  if (File.Guarding == GuardState::Inside && Conditionals.size() == File.OuterConditionals + 1)
    File.Guarding = Kind == Directive::Endif ? GuardState::Closed : GuardState::None;

  if (Kind == Directive::Endif) {
    expectEndOfDirective(Name);
    Conditionals.pop_back();
    return true;
  }
  Conditional &Open = Conditionals.back();
  if (Open.SawElse)
    Diags.report(Name.Loc, diag::err_pp_after_else) << Name.spelling();
  Open.SawElse |= Kind == Directive::Else;
  if (Open.WasTaken)
    return false;
  Identifier *Guard = nullptr;
  return Open.WasTaken = testBranch(Name, Guard);
}

void Preprocessor::Engine::skipToTakenBranch() {
  finishDirective();
  for (size_t Depth = 0; Lex->skipToDirective(); finishDirective()) {
    Token Name;
    Lex->lex(Name);
    Directive Kind = directiveOf(Name);
    if (Kind == Directive::Unknown || Kind > Directive::Endif)
      continue;
    if (Kind <= Directive::Ifndef)
      ++Depth;
    else if (Depth)
      Depth -= Kind == Directive::Endif;
    else if (beginBranch(Name))
      return;
  }
}
