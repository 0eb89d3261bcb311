#include "ast-plugin/Emit.h"

#include "dump/Dump.h"
#include "from-clang/ClangUnit.h"
#include "irgen/IRGen.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

using namespace sysu;
using namespace sysu::plugin;
using llvm::Error;
using llvm::raw_ostream;
using llvm::StringRef;

static IRGenOptions irOptionsOf(clang::CompilerInstance &Clang, Form What) {
  const clang::CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  const clang::LangOptions &Language = Clang.getLangOpts();
  IRGenOptions Options;
  if (CodeGen.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly)
    Options.Debug = CodeGen.hasReducedDebugInfo() ? DebugLevel::Full : DebugLevel::Lines;
  if (CodeGen.DwarfVersion)
    Options.DwarfVersion = CodeGen.DwarfVersion;
  Options.CPU = Clang.getTargetOpts().CPU;
  Options.TuneCPU = Clang.getTargetOpts().TuneCPU;
  Options.Features = llvm::join(Clang.getTargetOpts().Features, ",");
  Options.NameValues = What == Form::IR;
  if (clang::Visibility Level = Language.getValueVisibilityMode();
      Level != clang::DefaultVisibility)
    Options.Visibility =
        Level == clang::HiddenVisibility ? SymbolVisibility::Hidden : SymbolVisibility::Protected;
  Options.CommonSymbols = !CodeGen.NoCommon;
  Options.AssumeLibrary = !Language.NoBuiltin;
  Options.KeepFramePointer =
      CodeGen.getFramePointer() != clang::CodeGenOptions::FramePointerKind::None;
  return Options;
}

static bool isSourceFile(clang::CompilerInstance &Clang, StringRef Path) {
  const clang::SourceManager &Sources = Clang.getSourceManager();
  return std::any_of(Sources.fileinfo_begin(), Sources.fileinfo_end(), [&](const auto &Entry) {
    return llvm::sys::fs::equivalent(Entry.first.getName(), Path);
  });
}

static Error write(StringRef Path, llvm::function_ref<void(raw_ostream &)> Write) {
  // A rename would replace a device, a pipe or a link such as /dev/stdout, and not write to it.
  if (llvm::sys::fs::file_status Status; !llvm::sys::fs::status(Path, Status, /*follow=*/false) &&
                                         !llvm::sys::fs::is_regular_file(Status)) {
    std::error_code Reason;
    llvm::raw_fd_ostream OS(Path, Reason);
    if (!Reason) {
      Write(OS);
      OS.flush();
      Reason = OS.error();
      OS.clear_error();
    }
    return Reason ? llvm::createFileError(Path, Reason) : Error::success();
  }
  return llvm::writeToOutput(Path, [&](raw_ostream &OS) {
    Write(OS);
    OS.flush();
    return Error::success();
  });
}

Error sysu::plugin::emit(clang::CompilerInstance &Clang, ClangUnit &Unit, Form What,
                         StringRef Path) {
  if (isSourceFile(Clang, Path))
    return llvm::createStringError("the output would overwrite the source file '" + Path + "'");
  auto Dump = [&](auto Writer) {
    return write(Path, [&](raw_ostream &OS) { Writer(Unit.Graph, OS); });
  };
  switch (What) {
  case Form::Tree:
    return Dump(dumpTree);
  case Form::JsonTree:
    return Dump(dumpJsonTree);
  case Form::Graph:
    return Dump(dumpGraph);
  case Form::Symbols:
    return Dump(dumpSymbols);
  case Form::JsonSymbols:
    return Dump(dumpJsonSymbols);
  case Form::IR:
  case Form::Bitcode:
    break;
  }
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> IR =
      generateIR(Unit.Graph, irOptionsOf(Clang, What), Context, Unit.Diags);
  if (!IR)
    return Error::success();
  return write(Path, [&](raw_ostream &OS) {
    What == Form::IR ? IR->print(OS, nullptr) : llvm::WriteBitcodeToFile(*IR, OS);
  });
}
