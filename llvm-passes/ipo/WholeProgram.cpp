// sysu-whole-program: states that only `main` is called from outside the module.
//
//   define i32 @helper()   =>   define internal i32 @helper()
//
// What the C library, the linker or assembly code may reach by name stays visible. If that leaves
// outside code no way into the module, then no declared function can call back into it or run it
// on another thread. Saying so lets alias analysis keep a global's value across a call to print.

#include "Changes.h"
#include "analysis/Calls.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace sysu;

namespace {

/// Names that glibc looks up in the program, beside the functions that LLVM knows.
constexpr StringLiteral LibraryHooks[] = {"_fini",
                                          "_init",
                                          "_start",
                                          "argp_err_exit_status",
                                          "argp_program_bug_address",
                                          "argp_program_version",
                                          "argp_program_version_hook",
                                          "daylight",
                                          "environ",
                                          "error_one_per_line",
                                          "error_print_progname",
                                          "malloc_usable_size",
                                          "obstack_alloc_failed_handler",
                                          "optarg",
                                          "opterr",
                                          "optind",
                                          "optopt",
                                          "program_invocation_name",
                                          "program_invocation_short_name",
                                          "signgam",
                                          "timezone",
                                          "tzname"};

/// The names that C and C++ keep for the implementation, but for mangled functions.
bool isReserved(const GlobalValue &GV) {
  StringRef Name = GV.getName();
  if (isa<Function>(GV) && Name.starts_with("_Z"))
    return false;
  return Name.starts_with("llvm.") || Name.starts_with("__") ||
         (Name.size() > 1 && Name[0] == '_' && isUpper(Name[1]));
}

/// The words of all the module's assembly code.
StringSet<> assemblyWords(const Module &M) {
  SmallVector<StringRef> Words;
  constexpr StringLiteral Separators = " \t\r\n,;:()[]{}+-*$%@#=\"";
  SplitString(M.getModuleInlineAsm(), Words, Separators);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
        SplitString(cast<InlineAsm>(Call->getCalledOperand())->getAsmString(), Words, Separators);
  return {from_range, Words};
}

SmallVector<GlobalValue *> hideableDefinitions(Module &M, const TargetLibraryInfo &TLI) {
  SmallVector<GlobalValue *> Used;
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/false);
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/true);
  StringSet<> Kept = assemblyWords(M);
  Kept.insert_range(LibraryHooks);
  Kept.insert("main");
  for (GlobalValue *GV : Used)
    Kept.insert(GV->getName());

  SmallVector<GlobalValue *> Hideable;
  SmallPtrSet<const Comdat *, 8> KeptGroups;
  for (GlobalValue &GV : M.global_values()) {
    if (GV.isDeclarationForLinker())
      continue;
    LibFunc Known;
    auto *F = dyn_cast<Function>(&GV);
    if (Kept.contains(GV.getName()) || isReserved(GV) || GV.hasSection() ||
        GV.hasDLLExportStorageClass() || (F && TLI.getLibFunc(*F, Known)))
      KeptGroups.insert(GV.getComdat());
    else
      Hideable.push_back(&GV);
  }
  KeptGroups.erase(nullptr);
  erase_if(Hideable, [&](GlobalValue *GV) { return KeptGroups.contains(GV->getComdat()); });
  return Hideable;
}

/// Whether control enters the module at \p Main, once, and otherwise only by returning.
bool isClosed(Module &M, const Function &Main) {
  return !Main.hasAddressTaken() && all_of(M, [&](Function &F) {
    if (F.isDeclaration())
      return !F.hasFnAttribute(Attribute::ReturnsTwice) && F.getName() != "swapcontext" &&
             F.getIntrinsicID() != Intrinsic::eh_sjlj_setjmp;
    return &F == &Main || F.hasAvailableExternallyLinkage() || allCallsOf(F);
  });
}

} // namespace

namespace sysu {

PreservedAnalyses runWholeProgram(Module &M, ModuleAnalysisManager &AM) {
  Function *Main = M.getFunction("main");
  if (!Main || Main->isDeclaration())
    return PreservedAnalyses::all();
  Changes Log("sysu-whole-program", M, AM);
  auto Hidden = hideableDefinitions(M, Log.get<TargetLibraryAnalysis>(*Main));
  for (GlobalValue *GV : Hidden) {
    GV->setLinkage(GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(GV))
      Object->setComdat(nullptr);
  }
  if (Main->use_empty()) {
    Main->setDoesNotRecurse();
    Main->addFnAttr(RunsOnceAttribute);
  }
  bool Closed = isClosed(M, *Main);
  for (Function &F : M)
    if (Closed && F.isDeclaration() && !F.isIntrinsic()) {
      F.addFnAttr(Attribute::NoCallback);
      F.addFnAttr(Attribute::NoSync);
    }
  Log.report(*Main, Twine(Hidden.size()) + " definitions are local to the program" +
                        (Closed ? ", and no outside code calls back" : ""));
  return PreservedAnalyses::none();
}

} // namespace sysu
