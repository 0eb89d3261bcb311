// A handler of LLVM's diagnostics.

#include "driver/LLVMMessages.h"
#include "driver/Failure.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace sysu::driver {
namespace {

constexpr sysu::DiagnosticInfo BackEndError{Severity::Error, "%0"};
constexpr sysu::DiagnosticInfo BackEndWarning{Severity::Warning, "%0", "backend"};

/// The message, and the mark that the lowering left on its `asm` or call; 0 if there is none.
std::pair<std::string, uint64_t> unpack(const llvm::DiagnosticInfo &Info) {
  if (const auto *Parsed = dyn_cast<DiagnosticInfoSrcMgr>(&Info))
    return {("in inline assembly: " + Parsed->getSMDiag().getMessage()).str(),
            Parsed->getLocCookie()};
  if (const auto *Asm = dyn_cast<DiagnosticInfoInlineAsm>(&Info))
    return {Asm->getMsgStr().str(), Asm->getLocCookie()};
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  Info.print(Printer);
  const auto *Forbidden = dyn_cast<DiagnosticInfoDontCall>(&Info);
  return {Text, Forbidden ? Forbidden->getLocCookie() : 0};
}

class Handler : public DiagnosticHandler {
public:
  Handler(Unit &U, const RemarkOptions &Remarks, raw_ostream &OS)
      : U(U), AnyRemarks(Remarks.any()), Passed(Remarks.Passed), Missed(Remarks.Missed),
        Analysis(Remarks.Analysis), OS(OS) {}

  // An empty pattern is not valid, and so matches nothing.
  bool isPassedOptRemarkEnabled(StringRef Pass) const override { return Passed.match(Pass); }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override { return Missed.match(Pass); }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override { return Analysis.match(Pass); }
  bool isAnyRemarkEnabled() const override { return AnyRemarks; }

  bool handleDiagnostics(const llvm::DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Warning && U.Options.IgnoreWarnings)
      return true;
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info))
      printRemark(*Remark);
    else
      printOther(Info);
    return true;
  }

private:
  raw_ostream &begin(StringRef Place, DiagnosticSeverity Level) {
    OS << Place << ": ";
    OS.changeColor(Level == DS_Error     ? raw_ostream::RED
                   : Level == DS_Warning ? raw_ostream::MAGENTA
                                         : raw_ostream::BLUE,
                   /*Bold=*/true);
    return (OS << LLVMContext::getDiagnosticMessagePrefix(Level) << ": ").resetColor();
  }

  void printRemark(const DiagnosticInfoOptimizationBase &Remark) {
    if (!Remark.isEnabled())
      return;
    begin(Remark.isLocationAvailable() ? Remark.getLocationStr() : U.In.Path, Remark.getSeverity())
        << Remark.getMsg();
    if (Remark.getSeverity() == DS_Remark)
      OS << (Remark.isPassed()   ? " [-Rpass="
             : Remark.isMissed() ? " [-Rpass-missed="
                                 : " [-Rpass-analysis=")
         << Remark.getPassName() << ']';
    OS << '\n';
  }

  void printOther(const llvm::DiagnosticInfo &Info) {
    auto [Text, Mark] = unpack(Info);
    // The marks in IR that was read belong to another compiler's sources.
    if (!Mark || !U.Graph || Info.getSeverity() > DS_Warning)
      begin(U.In.Path, Info.getSeverity()) << Text << '\n';
    else
      U.Diags.report(SourceLocation::fromRaw(Mark),
                     Info.getSeverity() == DS_Error ? BackEndError : BackEndWarning)
          << Text;
  }

  Unit &U;
  bool AnyRemarks;
  Regex Passed, Missed, Analysis;
  raw_ostream &OS;
};

} // namespace

void printLLVMMessages(LLVMContext &Context, Unit &U, const RemarkOptions &Remarks,
                       raw_ostream &OS) {
  Context.setDiagnosticHandler(std::make_unique<Handler>(U, Remarks, OS));
}

Error statusOf(const LLVMContext &Context) {
  return Context.getDiagHandlerPtr()->HasErrors ? reportedFailure() : Error::success();
}

} // namespace sysu::driver
