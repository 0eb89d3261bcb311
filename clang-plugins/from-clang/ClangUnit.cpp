#include "from-clang/ClangUnit.h"

#include "basic/Target.h"
#include "from-clang/Converter.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace sysu;

static LangOptions languageOf(clang::CompilerInstance &Clang) {
  const clang::LangOptions &From = Clang.getLangOpts();
  const clang::CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  LangOptions To;
  To.Std = From.C17   ? Standard::C17
           : From.C11 ? Standard::C11
           : From.C99 ? Standard::C99
                      : Standard::C89;
  To.GNU = From.GNUMode;
  To.WrapV = From.isSignedOverflowDefined();
  To.StrictAliasing = !CodeGen.RelaxedAliasing;
  To.FastMath = From.FastMath;
  clang::LangOptions::FPModeKind Contract = From.getDefaultFPContractMode();
  To.Contract = Contract == clang::LangOptions::FPM_Off  ? FPContract::Off
                : Contract == clang::LangOptions::FPM_On ? FPContract::On
                                                         : FPContract::Fast;
  To.SignedChar = From.CharIsSigned != 0;
  To.OptLevel = CodeGen.OptimizationLevel;
  To.OptimizeSize = CodeGen.OptimizeSize;
  To.PIC = From.PICLevel;
  To.PIE = From.PIE;
  return To;
}

namespace {

class ForwardToClang final : public DiagnosticConsumer {
public:
  ForwardToClang(clang::DiagnosticsEngine &Clang, LocationMap &Locations)
      : Clang(Clang), Locations(Locations) {}

  void handle(const Diagnostic &D) override {
    using Engine = clang::DiagnosticsEngine;
    Engine::Level Level = D.Level == Severity::Note      ? Engine::Note
                          : D.Level == Severity::Warning ? Engine::Warning
                                                         : Engine::Error;
    auto Report = Clang.Report(Locations.original(D.Loc), Clang.getCustomDiagID(Level, "sysu: %0"));
    Report << D.Message;
    for (SourceRange Range : D.Ranges)
      Report << original(Range);
    for (const FixIt &Fix : D.FixIts)
      Report << (Fix.Range.End.isValid()
                     ? clang::FixItHint::CreateReplacement(original(Fix.Range), Fix.Text)
                     : clang::FixItHint::CreateInsertion(original(Fix.Range).getBegin(), Fix.Text));
  }

private:
  clang::SourceRange original(SourceRange Range) {
    return {Locations.original(Range.Begin), Locations.original(Range.End)};
  }

  clang::DiagnosticsEngine &Clang;
  LocationMap &Locations;
};

} // namespace

ClangUnit::ClangUnit(clang::CompilerInstance &Clang, const Target &Machine)
    : Language(languageOf(Clang)), Names(Language), Diags(Sources),
      Graph(Sources, Names, Language, Machine),
      Locations(std::make_unique<LocationMap>(Clang.getASTContext(), Sources)) {
  Diags.setConsumer(std::make_unique<ForwardToClang>(Clang.getDiagnostics(), *Locations));
}

ClangUnit::~ClangUnit() = default;

std::unique_ptr<ClangUnit> ClangUnit::convert(clang::CompilerInstance &Clang) {
  const clang::TargetInfo &Info = Clang.getTarget();
  const Target *Machine = Target::find(Info.getTriple().str());
  std::unique_ptr<ClangUnit> Unit(new ClangUnit(Clang, Machine ? *Machine : Target::host()));
  if (!Machine || Info.getLongWidth() != 64 ||
      &Info.getLongDoubleFormat() != &Machine->longDoubleFormat())
    Unit->Diags.report({}, diag::err_clang_target) << Info.getTriple().str();
  else
    Converter(Clang.getASTContext(), Unit->Graph, *Unit->Locations, Unit->Diags).convertUnit();
  Unit->Graph.SpellsBoolAsMacro = Clang.getASTContext().getPrintingPolicy().Bool;
  return Unit->Diags.hasErrors() ? nullptr : std::move(Unit);
}
