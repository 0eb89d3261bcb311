#include "explorer/CodeRows.h"

#include "tac/Code.h"
#include "tac/Notations.h"

#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace sysu;
using namespace sysu::explorer;

Rows explorer::threeAddressRows(const tac::Program &Code, const SourceMap &Map) {
  std::string Text;
  raw_string_ostream OS(Text);
  tac::print(Code, tac::Notation::Tac, /*SourceLines=*/false, OS);
  Rows Result;
  auto Procedure = Code.Procedures.begin();
  for (StringRef Content : split(StringRef(Text).rtrim('\n'), '\n')) {
    // A procedure's instructions are the lines before its `end`.
    if (Content == "end")
      for (auto [R, I] : zip(reverse(Result), reverse(Procedure++->Body)))
        R.From = Map.find(I.location());
    Result.push_back({Content.str()});
  }
  return Result;
}

/// \p Line without the metadata attached at its end: `, !dbg !7, !tbaa !3` or ` !dbg !5 {`.
static std::string withoutAttachments(StringRef Line) {
  StringRef Brace = Line.consume_back(" {") ? " {" : "";
  for (;;) {
    auto [Front, Number] = Line.rsplit(" !");
    auto [Code, Kind] = Front.rsplit(" !");
    if (Number.empty() || !all_of(Number, isDigit) || Kind.empty() || Kind.contains(' '))
      return (Line + Brace).str();
    Line = Code.rtrim(',');
  }
}

namespace {

/// Notes the source of each line as LLVM prints it.
struct SpanRecorder : AssemblyAnnotationWriter {
  explicit SpanRecorder(const SourceMap &Map) : Map(Map) {}

  void emitInstructionAnnot(const Instruction *I, formatted_raw_ostream &OS) override {
    Spans[OS.getLine()] = Map.find(I->getDebugLoc().get());
  }

  const SourceMap &Map;
  DenseMap<unsigned, Span> Spans;
};

} // namespace

Rows explorer::irRows(const Function &F, const SourceMap &Map) {
  std::string Text;
  raw_string_ostream OS(Text);
  SpanRecorder Recorder(Map);
  F.print(OS, &Recorder);
  Rows Result;
  for (StringRef Content : split(StringRef(Text).rtrim('\n'), '\n')) {
    Span From = Recorder.Spans.lookup(Result.size());
    if (const DISubprogram *Source = F.getSubprogram(); Source && Content.starts_with("define "))
      From = Map.find(Source->getFilename(), Source->getLine());
    // A block's list of predecessors changes with every edge, and would bury a diff.
    bool IsLabel = !Content.starts_with(" ");
    Result.push_back(
        {withoutAttachments(IsLabel ? Content.rsplit("; preds = ").first.rtrim() : Content), From});
  }
  return Result;
}

Rows explorer::globalRows(const Module &M) {
  constexpr size_t Longest = 400;
  Rows Result;
  ModuleSlotTracker Slots(&M, /*ShouldInitializeAllMetadata=*/false);
  for (const GlobalVariable &Global : M.globals()) {
    std::string Text;
    raw_string_ostream OS(Text);
    Global.print(OS, Slots);
    Result.push_back(
        {Text.size() > Longest ? Text.substr(0, Longest) + " ..." : withoutAttachments(Text)});
  }
  return Result;
}

Rows explorer::irRows(const Module &M, const SourceMap &Map) {
  Rows Result = globalRows(M);
  for (const Function &F : M) {
    if (!Result.empty())
      Result.emplace_back();
    append_range(Result, irRows(F, Map));
  }
  return Result;
}

/// Directives and labels that serve only the debugger and the unwinder.
static bool isBookkeeping(StringRef Line) {
  return Line.empty() || Line.starts_with("#") || Line.starts_with("//") ||
         any_of(std::array{".cfi_", ".Ltmp", ".Lfunc_", ".size", ".type", ".ident", ".p2align",
                           ".prefalign"},
                [&](StringRef Prefix) { return Line.starts_with(Prefix); });
}

Rows explorer::assemblyRows(StringRef Assembly, const SourceMap &Map) {
  Rows Result;
  DenseMap<unsigned, StringRef> Files;
  Span Current;
  bool IsHidden = false;
  for (StringRef Content : split(Assembly, '\n')) {
    StringRef Line = Content.trim();
    auto Number = [&] {
      unsigned Value = 0;
      (Line = Line.ltrim()).consumeInteger(10, Value);
      return Value;
    };
    if (Line.starts_with(".section") || Line == ".text" || Line == ".data" || Line == ".bss")
      IsHidden = Line.contains(".debug_") || Line.contains(".note.");
    if (Line.consume_front(".file")) {
      unsigned File = Number();
      Files[File] = Line.rsplit('"').first.rsplit('"').second;
    } else if (Line.consume_front(".loc\t")) {
      unsigned File = Number(), SourceLine = Number(), Column = Number();
      Current = Map.find(Files.lookup(File), SourceLine, Column);
    } else if (Line.starts_with(".cfi_endproc")) {
      Current = {};
    } else if (!IsHidden && !isBookkeeping(Line)) {
      bool IsInstruction = Content.starts_with("\t") && !Line.starts_with(".");
      Result.push_back({Content.str(), IsInstruction ? Current : Span()});
    }
  }
  return Result;
}
