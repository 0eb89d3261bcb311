#include "explorer/PassLog.h"

#include "explorer/CodeRows.h"

#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Utils/LongestCommonSequence.h"

using namespace llvm;
using namespace sysu::explorer;

/// Past this the log stops, so that the page stays small enough to open.
static constexpr size_t MostRows = 300'000;

namespace {

/// Hands remarks to the log, and everything else to the handler that was there before.
struct RemarkListener : DiagnosticHandler {
  RemarkListener(PassLog &Log, std::unique_ptr<DiagnosticHandler> Next)
      : Log(Log), Next(std::move(Next)) {}

  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef) const override { return true; }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Pass.starts_with("sysu") || Pass == "loop-vectorize";
  }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    if (!Remark)
      return Next->handleDiagnostics(Info);
    if (Remark->isEnabled())
      Log.hear(*Remark);
    return true;
  }

  PassLog &Log;
  std::unique_ptr<DiagnosticHandler> Next;
};

} // namespace

/// Numbered values would all be renumbered by one change.
static void nameValues(Function &F) {
  for (BasicBlock &Block : F) {
    if (!Block.hasName())
      Block.setName("block");
    for (Instruction &I : Block)
      if (!I.hasName() && !I.getType()->isVoidTy())
        I.setName("t");
  }
}

PassLog::PassLog(Module &M, const SourceMap &Map) : M(M), Map(Map) {
  M.getContext().setDiagnosticHandler(
      std::make_unique<RemarkListener>(*this, M.getContext().getDiagnosticHandler()));
  Latest[""] = globalRows(M);
  for (Function &F : M) {
    nameValues(F);
    if (!F.isDeclaration())
      Latest[F.getName()] = irRows(F, Map);
  }
}

void PassLog::observe(PassInstrumentationCallbacks &Callbacks) {
  Callbacks.registerAfterPassCallback(
      [this, &Callbacks](StringRef Class, Any Unit, const PreservedAnalyses &Kept) {
        // These only run other passes.
        if (isSpecialPass(Class, {"PassManager", "PassAdaptor", "RepeatedPass", "WrapperPass"}))
          return;
        StringRef Name = Callbacks.getPassNameForClassName(Class);
        afterPass(Name.empty() ? Class : Name, Unit, !Kept.areAllPreserved());
      });
}

void PassLog::hear(const DiagnosticInfoOptimizationBase &Remark) {
  const DiagnosticLocation &Place = Remark.getLocation();
  Remarks.push_back({(Remark.isMissed() ? "> not done: " : "> ") + Remark.getMsg(),
                     Place.isValid()
                         ? Map.find(Place.getRelativePath(), Place.getLine(), Place.getColumn())
                         : Span()});
}

/// The places in \p Old and \p New of the lines that both have, in order.
static std::vector<std::pair<size_t, size_t>> commonLines(const Rows &Old, const Rows &New) {
  // Lines that only one side has cannot match, and the search is quadratic in what differs.
  using Numbered = std::vector<std::pair<size_t, StringRef>>;
  auto Shared = [](const Rows &Side, const Rows &Other) {
    DenseSet<StringRef> Texts(from_range,
                              map_range(Other, [](const Row &R) { return StringRef(R.Text); }));
    Numbered Lines;
    for (auto [Index, R] : enumerate(Side))
      if (Texts.contains(R.Text))
        Lines.emplace_back(Index, R.Text);
    return Lines;
  };
  std::vector<std::pair<size_t, size_t>> Matches;
  longestCommonSequence<size_t, StringRef>(Shared(Old, New), Shared(New, Old), std::equal_to(),
                                           [&](size_t A, size_t B) { Matches.emplace_back(A, B); });
  sort(Matches);
  return Matches;
}

static Rows diff(const Rows &Old, const Rows &New) {
  Rows All;
  size_t NextOld = 0, NextNew = 0;
  auto Matches = commonLines(Old, New);
  Matches.emplace_back(Old.size(), New.size());
  for (auto [InOld, InNew] : Matches) {
    for (; NextOld < InOld; ++NextOld)
      All.push_back({"-" + Old[NextOld].Text, Old[NextOld].From});
    for (; NextNew < InNew; ++NextNew)
      All.push_back({"+" + New[NextNew].Text, New[NextNew].From});
    if (InNew < New.size())
      All.push_back({" " + New[InNew].Text, New[InNew].From});
    ++NextOld, ++NextNew;
  }

  constexpr size_t Context = 2;
  Rows Shown;
  bool HasSkipped = false;
  for (size_t Index = 0; Index < All.size(); ++Index) {
    size_t First = Index - std::min(Index, Context);
    ArrayRef<Row> Near = ArrayRef(All).drop_front(First).take_front(Index - First + Context + 1);
    bool IsNearChange = any_of(Near, [](const Row &R) { return R.Text[0] != ' '; });
    if (IsNearChange && HasSkipped && !Shown.empty())
      Shown.push_back({"~"});
    if (IsNearChange)
      Shown.push_back(All[Index]);
    HasSkipped = !IsNearChange;
  }
  return Shown;
}

void PassLog::record(StringRef Pass, StringRef Subject, Rows Now) {
  Rows &Before = Latest[Subject];
  if (std::ranges::equal(Before, Now, {}, &Row::Text, &Row::Text))
    return;
  Log.push_back({("@" + Pass + " on " + (Subject.empty() ? "the globals" : Subject)).str()});
  append_range(Log, std::exchange(Remarks, {}));
  append_range(Log, diff(Before, Now));
  Before = std::move(Now);
}

void PassLog::record(StringRef Pass, Function &F) {
  nameValues(F);
  record(Pass, F.getName(), F.isDeclaration() ? Rows() : irRows(F, Map));
}

void PassLog::afterPass(StringRef Pass, const Any &Unit, bool HasChanged) {
  if (Log.size() > MostRows) {
    if (Log.back().Text[0] != '@')
      Log.push_back({"@The later passes are left out: the log is too long."});
    Remarks.clear();
    return;
  }
  // The passes are done with the IR when they are given as const, and only names are added to it.
  if (const auto *F = any_cast<const Function *>(&Unit); F && HasChanged) {
    record(Pass, const_cast<Function &>(**F));
  } else if (const auto *L = any_cast<const Loop *>(&Unit); L && HasChanged) {
    record(Pass, *(*L)->getHeader()->getParent());
  } else if (const auto *Group = any_cast<const LazyCallGraph::SCC *>(&Unit); Group && HasChanged) {
    for (LazyCallGraph::Node &Member : **Group)
      record(Pass, Member.getFunction());
  } else if (HasChanged) {
    record(Pass, "", globalRows(M));
    for (Function &Each : M)
      record(Pass, Each);
    std::vector<StringRef> Gone(Latest.keys().begin(), Latest.keys().end());
    erase_if(Gone, [&](StringRef Name) { return Name.empty() || M.getFunction(Name); });
    sort(Gone);
    for (StringRef Name : Gone)
      record(Pass, Name, {});
  }
  if (!Remarks.empty()) {
    Log.push_back({("@" + Pass).str()});
    append_range(Log, std::exchange(Remarks, {}));
  }
}
