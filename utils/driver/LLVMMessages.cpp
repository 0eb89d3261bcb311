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

class Handler : public DiagnosticHandler {
public:
  Handler(StringRef Path, const FrontOptions &Front, const RemarkOptions &Remarks, raw_ostream &OS)
      : Path(Path), IgnoreWarnings(Front.IgnoreWarnings), AnyRemarks(Remarks.any()),
        Passed(Remarks.Passed), Missed(Remarks.Missed), Analysis(Remarks.Analysis), OS(OS) {}

  // An empty pattern is not valid, and so matches nothing.
  bool isPassedOptRemarkEnabled(StringRef Pass) const override { return Passed.match(Pass); }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override { return Missed.match(Pass); }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override { return Analysis.match(Pass); }
  bool isAnyRemarkEnabled() const override { return AnyRemarks; }

  bool handleDiagnostics(const llvm::DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Warning && IgnoreWarnings)
      return true;
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info))
      printRemark(*Remark);
    else if (const auto *Assembler = dyn_cast<DiagnosticInfoSrcMgr>(&Info))
      Assembler->getSMDiag().print(Path.c_str(), OS, OS.colors_enabled());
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
    begin(Remark.isLocationAvailable() ? Remark.getLocationStr() : Path, Remark.getSeverity())
        << Remark.getMsg();
    if (Remark.getSeverity() == DS_Remark)
      OS << (Remark.isPassed()   ? " [-Rpass="
             : Remark.isMissed() ? " [-Rpass-missed="
                                 : " [-Rpass-analysis=")
         << Remark.getPassName() << ']';
    OS << '\n';
  }

  void printOther(const llvm::DiagnosticInfo &Info) {
    DiagnosticPrinterRawOStream Printer(begin(Path, Info.getSeverity()));
    Info.print(Printer);
    OS << '\n';
  }

  std::string Path;
  bool IgnoreWarnings, AnyRemarks;
  Regex Passed, Missed, Analysis;
  raw_ostream &OS;
};

} // namespace

void printLLVMMessages(LLVMContext &Context, StringRef Path, const FrontOptions &Front,
                       const RemarkOptions &Remarks, raw_ostream &OS) {
  Context.setDiagnosticHandler(std::make_unique<Handler>(Path, Front, Remarks, OS));
}

Error statusOf(const LLVMContext &Context) {
  return Context.getDiagHandlerPtr()->HasErrors ? reportedFailure() : Error::success();
}

} // namespace sysu::driver
