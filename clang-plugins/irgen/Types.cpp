#include "irgen/Types.h"

#include "basic/Target.h"

#include "llvm/IR/Module.h"

namespace sysu::irgen {

TypeLowering::TypeLowering(const Context &Graph, llvm::Module &M)
    : Graph(Graph), LLVM(M.getContext()), DL(M.getDataLayout()),
      Boolean(llvm::Type::getInt1Ty(LLVM)), Pointer(llvm::PointerType::getUnqual(LLVM)) {}

llvm::Type *TypeLowering::bytes(uint64_t Count) const {
  return llvm::ArrayType::get(llvm::Type::getInt8Ty(LLVM), Count);
}

llvm::Type *TypeLowering::inMemory(QualType T) {
  const Type *Plain = T->Canonical.type();
  if (isa<PointerType>(Plain))
    return Pointer;
  if (const auto *Builtin = dyn_cast<BuiltinType>(Plain)) {
    llvm::Type *&Known = Builtins[static_cast<unsigned>(Builtin->Which)];
    return Known ? Known : Known = lower(*Plain);
  }
  if (llvm::Type *Known = Lowered.lookup(Plain))
    return Known;
  llvm::Type *New = lower(*Plain);
  return Lowered[Plain] = New;
}

llvm::Type *TypeLowering::lower(const Type &T) {
  if (T.isRealFloating())
    return llvm::Type::getFloatingPointTy(LLVM, Graph.floatFormat(&T));
  if (T.isInteger())
    return llvm::Type::getIntNTy(LLVM, 8 * Graph.sizeOf(&T));
  if (const RecordDecl *Record = T.record())
    return layout(*Record).Ty;
  if (const auto *Complex = dyn_cast<ComplexType>(&T))
    return llvm::StructType::get(inMemory(Complex->Element), inMemory(Complex->Element));
  if (const auto *Array = dyn_cast<ArrayType>(&T)) {
    const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
    llvm::Type *Element = inMemory(Array->Element);
    return T.isVariableArray() ? Element : llvm::ArrayType::get(Element, Fixed ? Fixed->Size : 0);
  }
  if (const auto *Atomic = dyn_cast<AtomicType>(&T)) {
    uint64_t Size = Graph.sizeOf(&T);
    return Size == Graph.sizeOf(Atomic->Value) ? inMemory(Atomic->Value) : bytes(Size);
  }
  // GNU C steps over void and functions a byte at a time.
  return llvm::Type::getInt8Ty(LLVM);
}

Align TypeLowering::alignOfDefinition(const VarDecl &Variable) const {
  if (findAttr(Variable, AttrKind::Aligned)) {
    uint64_t Largest = 1;
    for (const Decl *D = Variable.First->Latest; D; D = D->Previous)
      Largest = std::max(Largest, D->requestedAlignment());
    return Align(Largest);
  }
  // The x86-64 ABI lets other files use vector instructions on large arrays.
  constexpr uint64_t VectorSize = 16;
  bool IsLargeArray = Variable.Ty->isArray() && Graph.sizeOf(Variable.Ty) >= VectorSize;
  bool Raise = IsLargeArray && Graph.Machine.arch() == Arch::X86_64;
  return std::max(alignOf(Variable.Ty), Align(Raise ? VectorSize : 1));
}

/// Chooses the widest aligned unit that holds the bit-field and stays within the bytes from \p Low
/// to \p High, or else exactly the bytes that it touches.
static FieldAccess storageUnit(const FieldDecl &Field, unsigned Widest, uint64_t Low,
                               uint64_t High) {
  uint64_t Begin = Field.BitOffset / 8, End = llvm::divideCeil(Field.BitOffset + Field.Width, 8);
  for (unsigned Size = Widest; Size; Size /= 2) {
    uint64_t Start = llvm::alignDown(Begin, Size);
    if (Start >= Low && Start + Size >= End && Start + Size <= High) {
      Begin = Start;
      End = Start + Size;
      break;
    }
  }
  return {.Offset = Begin,
          .UnitSize = static_cast<unsigned>(End - Begin),
          .Shift = static_cast<unsigned>(Field.BitOffset - 8 * Begin)};
}

/// A store to a bit-field may rewrite its run of adjacent bit-fields and the padding around it, but
/// no other member: another thread may own that.
static void placeFields(const Context &Graph, const RecordDecl &Record, RecordLayout &Layout) {
  ArrayRef<FieldDecl *> Rest = Record.Fields;
  uint64_t Low = 0;
  while (!Rest.empty()) {
    ArrayRef<FieldDecl *> Run = Rest.take_while([](const FieldDecl *F) { return F->Width != 0; });
    Rest = Rest.drop_front(Run.size());
    uint64_t High = Rest.empty() || Record.IsUnion ? Record.Size : Rest.front()->BitOffset / 8;
    for (const FieldDecl *Field : Run)
      Layout.Fields.push_back(storageUnit(*Field, Graph.sizeOf(Field->Ty), Low, High));
    if (Rest.empty())
      break;
    const FieldDecl *Next = Rest.consume_front();
    Layout.Fields.push_back({.Offset = Next->BitOffset / 8});
    if (!Record.IsUnion)
      Low = High + (Next->isBitField() ? 0 : Graph.sizeOf(Next->Ty));
  }
}

llvm::StructType *TypeLowering::structure(const RecordDecl &Record, RecordLayout &Layout) {
  auto Members = llvm::make_filter_range(
      Record.Fields, [&](const FieldDecl *F) { return !F->isBitField() && !Record.IsUnion; });
  auto AlignmentOf = [&](const FieldDecl *F) { return DL.getABITypeAlign(inMemory(F->Ty)); };
  bool IsPacked = llvm::any_of(Members, [&](const FieldDecl *F) {
    return !llvm::isAligned(AlignmentOf(F), F->BitOffset / 8 | Record.Size);
  });
  // Bytes that LLVM takes for padding must not hold bit-fields.
  bool SpellsPadding = IsPacked || llvm::any_of(Record.Fields, std::mem_fn(&FieldDecl::isBitField));

  SmallVector<llvm::Type *, 16> Elements;
  uint64_t End = 0;
  Align Strictest;
  auto PadTo = [&](uint64_t Offset, Align Alignment) {
    if (Offset != (SpellsPadding ? End : llvm::alignTo(End, Alignment)))
      Elements.push_back(bytes(Offset - End));
  };
  for (const FieldDecl *Field : Members) {
    FieldAccess &Access = Layout.Fields[Field->Index];
    PadTo(Access.Offset, AlignmentOf(Field));
    Access.Element = Elements.size();
    Elements.push_back(inMemory(Field->Ty));
    End = Access.Offset + Graph.sizeOf(Field->Ty);
    Strictest = std::max(Strictest, AlignmentOf(Field));
  }
  PadTo(Record.Size, Strictest);

  StringRef Name = Record.Name            ? Record.name()
                   : Record.NamingTypedef ? Record.NamingTypedef->name()
                                          : "anon";
  return llvm::StructType::create(LLVM, Elements,
                                  ((Record.IsUnion ? "union." : "struct.") + Name).str(), IsPacked);
}

const RecordLayout &TypeLowering::layout(const RecordDecl &Record) {
  if (auto Known = Layouts.find(&Record); Known != Layouts.end())
    return *Known->second;
  auto Layout = std::make_unique<RecordLayout>();
  placeFields(Graph, Record, *Layout);
  Layout->Ty = structure(Record, *Layout);
  return *(Layouts[&Record] = std::move(Layout));
}

} // namespace sysu::irgen
