#include "dump/SymbolTables.h"

#include "asg/Frame.h"
#include "asg/Print.h"
#include "asg/Walk.h"
#include "basic/SourceManager.h"
#include "dump/TreeWriter.h"

#include "llvm/ADT/DenseSet.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

bool sysu::dump::isInMainFile(const Context &Graph, const Decl &D) {
  LocationDetails Place = Graph.Sources.details(D.Loc);
  return Place.IncludedFrom.empty() && !isMadeUp(Place.PresumedFile);
}

/// The declaration that says most about the entity.
static const Decl &fullest(const Decl &D) {
  const Decl *Definition = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    Definition = Function->definition();
  else if (const auto *Variable = dyn_cast<VarDecl>(&D))
    Definition = Variable->definition();
  else if (const auto *Tag = dyn_cast<TagDecl>(&D))
    Definition = Tag->definition();
  return Definition ? *Definition : D;
}

namespace {

class TableBuilder {
public:
  explicit TableBuilder(const Context &Graph) : Graph(Graph) {}
  SymbolTables run();

private:
  BlockEntry &block(unsigned Index) { return Tables.Blocks[Index - 1]; }
  NameEntry &name(unsigned Index) { return Tables.Names[Index - 1]; }
  unsigned addBlock(StringRef Kind, const Decl *Owner, SourceLocation Loc, unsigned Parent);
  unsigned addName(const Decl &D, QualType Ty, unsigned Block);
  unsigned addArray(QualType Ty);

  void noteUse(const ValueDecl &Used);
  void declare(const Decl &Written, unsigned Block);
  void declareTag(const TagDecl &Tag, unsigned Block);
  void declareFields(const RecordDecl &Record, uint64_t Start, unsigned Members, unsigned Outside);
  unsigned defineFunction(const FunctionDecl &Function);
  void walk(const Stmt &S, unsigned Block);

  static constexpr unsigned FileBlock = 1;

  const Context &Graph;
  SymbolTables Tables;
  /// Each entity by its first declaration, with each block that has it.
  llvm::DenseSet<std::pair<const Decl *, unsigned>> Listed;
  llvm::DenseMap<uintptr_t, unsigned> ArrayRows;
  llvm::DenseMap<const RecordDecl *, unsigned> RecordBlocks;
  std::optional<FrameLayout> Frame;
  unsigned FunctionBlock = 0;
};

} // namespace

unsigned TableBuilder::addBlock(StringRef Kind, const Decl *Owner, SourceLocation Loc,
                                unsigned Parent) {
  Tables.Blocks.push_back({Kind, Owner, Loc, Parent, Parent ? block(Parent).Level + 1 : 0});
  return Tables.Blocks.size();
}

unsigned TableBuilder::addName(const Decl &D, QualType Ty, unsigned Block) {
  Tables.Names.push_back({&D, Ty, Block, block(Block).LastName, addArray(Ty),
                          Ty ? RecordBlocks.lookup(Ty->record()) : 0});
  return block(Block).LastName = Tables.Names.size();
}

unsigned TableBuilder::addArray(QualType Ty) {
  if (!Ty || !Ty->isArray())
    return 0;
  if (unsigned Known = ArrayRows.lookup(Ty.desugared().bits()))
    return Known;
  unsigned Element = addArray(Graph.elementOf(Ty));
  Tables.Arrays.push_back({Ty.desugared(), Element});
  return ArrayRows[Ty.desugared().bits()] = Tables.Arrays.size();
}

void TableBuilder::declare(const Decl &Written, unsigned Block) {
  // In a block, `extern int x;` stands for itself and not for the definition.
  const Decl &D = Written.IsAtFileScope || isa<TagDecl>(Written) ? fullest(Written) : Written;
  if (isa<TagDecl>(D) && &D != &Written)
    return;
  if (!Listed.insert({D.First, Block}).second)
    return;

  if (const auto *Tag = dyn_cast<TagDecl>(&D))
    return declareTag(*Tag, Block);
  if (const auto *Typedef = dyn_cast<TypedefDecl>(&D))
    addName(D, Typedef->Underlying, Block);
  const auto *Value = dyn_cast<ValueDecl>(&D);
  if (!Value)
    return;
  unsigned Row = addName(D, Value->Ty, Block);
  if (const auto *Function = dyn_cast<FunctionDecl>(&D); Function && Function->Body) {
    unsigned Body = defineFunction(*Function);
    name(Row).Body = Body;
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (Variable->isAutomatic())
      name(Row).Offset = Frame->place(*Variable);
    if (Variable->Init)
      walk(*Variable->Init, Block);
  }
}

void TableBuilder::declareTag(const TagDecl &Tag, unsigned Block) {
  const auto *Record = dyn_cast<RecordDecl>(&Tag);
  unsigned Members = 0;
  if (Record && Record->IsDefinition) {
    Members = RecordBlocks[Record] = addBlock(keywordOf(Tag), &Tag, Tag.Loc, Block);
    block(Members).Size = Record->Size;
  }
  if (Tag.Name)
    addName(Tag, Tag.first()->CanonicalType, Block);
  if (Members)
    return declareFields(*Record, 0, Members, Block);
  for (const Decl *Enumerator : Tag.Members)
    declare(*Enumerator, Block);
}

/// The fields of an anonymous member count as the outer structure's. Tags and enumerators belong
/// to the block \p Outside.
void TableBuilder::declareFields(const RecordDecl &Record, uint64_t Start, unsigned Members,
                                 unsigned Outside) {
  for (const Decl *Member : Record.Members) {
    const auto *Field = dyn_cast<FieldDecl>(Member);
    if (!Field) {
      if (const auto *Inner = dyn_cast<RecordDecl>(Member); !Inner || !Inner->IsAnonymousMember)
        declare(*Member, Outside);
      continue;
    }
    uint64_t Offset = Start + Field->BitOffset / 8;
    if (Field->Name)
      name(addName(*Field, Field->Ty, Members)).Offset = Offset;
    else if (const RecordDecl *Anonymous = Field->Ty->record())
      declareFields(*Anonymous, Offset, Members, Outside);
  }
}

unsigned TableBuilder::defineFunction(const FunctionDecl &Function) {
  FunctionBlock = addBlock("function", &Function, Function.Loc, FileBlock);
  FrameLayout &Layout = Frame.emplace(Graph);
  for (const ParmVarDecl *Parameter : Function.Parameters)
    declare(*Parameter, FunctionBlock);
  block(FunctionBlock).LastParameter = block(FunctionBlock).LastName;
  // The parameters and the outermost braces are one scope.
  for (const Stmt *S : Function.Body->Body)
    walk(*S, FunctionBlock);
  block(FunctionBlock).Size = Layout.size();
  Frame.reset();
  return FunctionBlock;
}

/// A name from a header, or one that needs no declaration, enters the file's block when first used.
void TableBuilder::noteUse(const ValueDecl &Used) {
  const auto &D = cast<ValueDecl>(fullest(Used));
  if ((D.IsImplicit || !isInMainFile(Graph, D)) && Listed.insert({D.First, FileBlock}).second)
    addName(D, D.Ty, FileBlock);
}

void TableBuilder::walk(const Stmt &S, unsigned Block) {
  if (const auto *Group = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Group->Decls)
      declare(*D, Block);
    return;
  }
  const auto *For = dyn_cast<ForStmt>(&S);
  if (isa<CompoundStmt>(S) || (For && llvm::isa_and_present<DeclStmt>(For->Init)))
    Block = addBlock("block", nullptr, S.Range.Begin, Block);
  else if (const auto *Use = dyn_cast<DeclRefExpr>(&S))
    noteUse(*Use->Declaration);
  else if (const auto *Labelled = dyn_cast<LabelStmt>(&S))
    addName(*Labelled->Label, {}, FunctionBlock);
  forEachChild(S, [&](Stmt &Child) { walk(Child, Block); });
}

SymbolTables TableBuilder::run() {
  addBlock("file", nullptr, {}, 0);
  for (const Decl *D : Graph.Declarations)
    if (isInMainFile(Graph, *D))
      declare(*D, FileBlock);
  return std::move(Tables);
}

SymbolTables sysu::dump::buildSymbolTables(const Context &Graph) {
  return TableBuilder(Graph).run();
}
