#include "irgen/DebugInfo.h"

#include "basic/SourceManager.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

namespace sysu::irgen {

using llvm::DINode;
using llvm::DISubprogram;

DebugInfo::DebugInfo(const Context &Graph, const IRGenOptions &Options, llvm::Module &M)
    : Graph(Graph), M(M), IsFull(Options.Debug == DebugLevel::Full), DI(M) {
  // Without the directory a debugger only has to be told where the sources are.
  (void)llvm::sys::fs::current_path(Directory);
  StringRef Name = M.getSourceFileName();
  CompileUnit = DI.createCompileUnit(
      llvm::dwarf::DW_LANG_C11, file(Name.empty() ? "<stdin>" : Name), "sysu",
      Graph.Language.OptLevel > 0, "", 0, "",
      IsFull ? llvm::DICompileUnit::FullDebug : llvm::DICompileUnit::LineTablesOnly, 0, false,
      false, llvm::DICompileUnit::DebugNameTableKind::None);
  M.addModuleFlag(llvm::Module::Max, "Dwarf Version", Options.DwarfVersion);
  M.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

void DebugInfo::finish() {
  // Enumerators can be printed by name even where no variable has their type.
  for (const Decl *D : Graph.Declarations)
    if (const auto *Enum = dyn_cast<EnumDecl>(D); Enum && IsFull && Enum->first()->CanonicalType)
      if (!Graph.Sources.isInSystemHeader(Enum->Loc))
        type(Enum->first()->CanonicalType);
  DI.finalize();
}

llvm::DIFile *DebugInfo::file(StringRef Name) {
  llvm::DIFile *&File = Files[Name];
  return File ? File : File = DI.createFile(Name, Directory);
}

DebugInfo::Position DebugInfo::positionOf(SourceLocation Loc) {
  PresumedLocation Where = Graph.Sources.presumed(Loc);
  return {Where.File.empty() ? CompileUnit->getFile() : file(Where.File), Where.Line, Where.Column};
}

llvm::DILocation *DebugInfo::location(SourceLocation Loc) {
  auto [File, Line, Column] = positionOf(Loc);
  llvm::DILocalScope *Scope = Scopes.back();
  // A line takes its file from its scope, and `#include` or `#line` may come inside a function.
  if (Scope->getFile() != File)
    Scope = DI.createLexicalBlockFile(Scope, File);
  return llvm::DILocation::get(M.getContext(), Line, Column, Scope);
}

void DebugInfo::beginFunction(const FunctionDecl &Function, llvm::Function &F) {
  Position At = positionOf(Function.Loc);
  llvm::DISubroutineType *Ty = IsFull ? functionType(*Function.functionType())
                                      : DI.createSubroutineType(DI.getOrCreateTypeArray({}));
  DINode::DIFlags Flags = DINode::FlagZero;
  if (Function.HasWrittenPrototype)
    Flags |= DINode::FlagPrototyped;
  if (Function.attr(AttrKind::Artificial))
    Flags |= DINode::FlagArtificial;
  DISubprogram *Subprogram = DI.createFunction(
      At.File, Function.name(), "", At.File, At.Line, Ty,
      positionOf(Function.Body->Range.Begin).Line, Flags,
      DISubprogram::toSPFlags(F.hasLocalLinkage(), true, Graph.Language.OptLevel > 0));
  F.setSubprogram(Subprogram);
  Scopes.push_back(Subprogram);
}

void DebugInfo::endFunction() { DI.finalizeSubprogram(cast<DISubprogram>(Scopes.pop_back_val())); }

void DebugInfo::openBlock(SourceLocation Loc) {
  if (!IsFull)
    return;
  auto [File, Line, Column] = positionOf(Loc);
  Scopes.push_back(DI.createLexicalBlock(Scopes.back(), File, Line, Column));
}

void DebugInfo::closeBlock() {
  if (IsFull)
    Scopes.pop_back();
}

void DebugInfo::describeLocal(const VarDecl &Variable, Value *Storage, unsigned Number,
                              BasicBlock *At) {
  if (!IsFull || Variable.attr(AttrKind::NoDebug))
    return;
  auto [File, Line, Column] = positionOf(Variable.Loc);
  // A variable that the optimiser removes is still listed.
  bool Preserve = Graph.Language.OptLevel > 0;
  llvm::DIType *Ty = type(Variable.Ty);
  llvm::DILocalVariable *Local =
      Number ? DI.createParameterVariable(Scopes.back(), Variable.name(), Number, File, Line, Ty,
                                          Preserve)
             : DI.createAutoVariable(Scopes.back(), Variable.name(), File, Line, Ty, Preserve);
  DI.insertDeclare(Storage, Local, DI.createExpression(), location(Variable.Loc), At);
}

void DebugInfo::describeBound(const Expr &Bound, Value *Storage, BasicBlock *At) {
  if (!IsFull)
    return;
  llvm::DILocalVariable *Hidden = DI.createAutoVariable(
      Scopes.back(), "__bound" + std::to_string(Bounds.size()), nullptr, 0,
      type(Graph.builtin(BuiltinKind::ULong)), Graph.Language.OptLevel > 0, DINode::FlagArtificial);
  Bounds[&Bound] = Hidden;
  DI.insertDeclare(Storage, Hidden, DI.createExpression(), location(Bound.Loc), At);
}

void DebugInfo::describeLabel(const LabelDecl &Label, SourceLocation Loc, BasicBlock *At) {
  if (!IsFull)
    return;
  auto [File, Line, Column] = positionOf(Loc);
  DI.insertLabel(
      DI.createLabel(Scopes.back(), Label.name(), File, Line, Column, false, std::nullopt),
      location(Loc), At);
}

void DebugInfo::describeGlobal(const VarDecl &Variable, QualType T, llvm::GlobalVariable &Global) {
  if (!IsFull || findAttr(Variable, AttrKind::NoDebug))
    return;
  Position At = positionOf(Variable.Loc);
  llvm::DIScope *Scope =
      Scopes.empty() ? static_cast<llvm::DIScope *>(CompileUnit) : Scopes.front();
  Global.addDebugInfo(DI.createGlobalVariableExpression(
      Scope, Variable.name(), "", At.File, At.Line, type(T), Global.hasLocalLinkage()));
}

} // namespace sysu::irgen
