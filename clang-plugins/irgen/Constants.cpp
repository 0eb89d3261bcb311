#include "irgen/Constants.h"

#include "irgen/FunctionLowering.h"

#include "llvm/IR/Constants.h"

namespace sysu::irgen {
namespace {

/// From this many on, zero elements are one `zeroinitializer` and not a constant each.
constexpr uint64_t LongRun = 64;

/// Lays constants and bits end to end, at ascending offsets, with zeros between them.
class Packer {
public:
  explicit Packer(ModuleLowering &Unit) : Unit(Unit) {}

  void add(uint64_t Offset, Constant *Part) {
    padTo(Offset);
    Parts.push_back(Part);
    End += Unit.M.getDataLayout().getTypeAllocSize(Part->getType());
  }

  void addBits(uint64_t BitOffset, const llvm::APInt &Bits) {
    if (Bytes.empty())
      padTo(BitOffset / 8);
    uint64_t First = BitOffset - 8 * End;
    Bytes.resize(llvm::divideCeil(First + Bits.getBitWidth(), 8));
    for (unsigned I = 0; I != Bits.getBitWidth(); ++I)
      Bytes[(First + I) / 8] |= Bits[I] << (First + I) % 8;
  }

  /// At least \p Size bytes: a flexible array makes more.
  Constant *finish(uint64_t Size) {
    padTo(Size);
    return llvm::ConstantStruct::getAnon(Unit.M.getContext(), Parts, true);
  }

private:
  void padTo(uint64_t Offset) {
    if (!Bytes.empty()) {
      Parts.push_back(llvm::ConstantDataArray::get(Unit.M.getContext(), Bytes));
      End += Bytes.size();
      Bytes.clear();
    }
    if (Offset > End) {
      Parts.push_back(Constant::getNullValue(Unit.Types.bytes(Offset - End)));
      End = Offset;
    }
  }

  ModuleLowering &Unit;
  SmallVector<Constant *> Parts;
  /// Bit-fields that follow the parts.
  SmallVector<uint8_t> Bytes;
  uint64_t End = 0;
};

} // namespace

void forEachField(const InitListExpr &List,
                  llvm::function_ref<void(const FieldDecl &, const Expr &)> Visit) {
  ArrayRef<Expr *> Inits = List.Inits;
  const RecordDecl &Record = *List.Ty->record();
  if (Record.IsUnion) {
    if (List.UnionField && !Inits.empty())
      Visit(*List.UnionField, *Inits.front());
    return;
  }
  for (const FieldDecl *Field : Record.Fields)
    if (!Inits.empty() && !Field->isUnnamedBitField())
      Visit(*Field, *Inits.consume_front());
}

Constant *ConstantLowering::zero(QualType T) const {
  return Constant::getNullValue(Unit.Types.inMemory(T));
}

Constant *ConstantLowering::address(const asg::Address &At) {
  llvm::LLVMContext &LLVM = Unit.M.getContext();
  Constant *Offset = llvm::ConstantInt::getSigned(llvm::Type::getInt64Ty(LLVM), At.Offset);
  if (!At.hasBase())
    return llvm::ConstantExpr::getIntToPtr(Offset, llvm::PointerType::getUnqual(LLVM));
  const auto *Label = dyn_cast_if_present<AddrLabelExpr>(At.Literal);
  Value *Base = At.Declaration ? Unit.addressOf(*At.Declaration).Pointer
                : Label        ? Owner->addressOfLabel(*Label->Label)
                               : Unit.addressOfLiteral(*At.Literal).Pointer;
  return llvm::ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(LLVM), cast<Constant>(Base),
                                              Offset);
}

Constant *ConstantLowering::scalar(const asg::Value &V, QualType T) {
  llvm::Type *Ty = Unit.Types.asValue(T);
  if (const auto *Integer = std::get_if<llvm::APSInt>(&V))
    return Ty->isPointerTy()
               ? address({.Offset = Integer->extOrTrunc(64).getSExtValue()})
               : llvm::ConstantInt::get(Ty, Integer->extOrTrunc(Ty->getIntegerBitWidth()));
  if (const auto *Floating = std::get_if<llvm::APFloat>(&V))
    return llvm::ConstantFP::get(Ty, *Floating);
  if (const auto *At = std::get_if<asg::Address>(&V))
    return llvm::ConstantExpr::getPointerCast(address(*At), Ty);
  if (const auto *Difference = std::get_if<LabelDifference>(&V)) {
    auto NumberOf = [&](const LabelDecl *Label) {
      return llvm::ConstantExpr::getPtrToInt(Owner->addressOfLabel(*Label),
                                             llvm::Type::getInt64Ty(Ty->getContext()));
    };
    return llvm::ConstantExpr::getTruncOrBitCast(
        llvm::ConstantExpr::getSub(NumberOf(Difference->Left), NumberOf(Difference->Right)), Ty);
  }
  auto PairOf = [&](const auto &Parts) {
    QualType Part = partOf(withoutAtomic(T));
    return llvm::ConstantStruct::getAnon({scalar(Parts.Real, Part), scalar(Parts.Imaginary, Part)});
  };
  const auto *Integers = std::get_if<Complex<llvm::APSInt>>(&V);
  return Integers ? PairOf(*Integers) : PairOf(std::get<Complex<llvm::APFloat>>(V));
}

Constant *ConstantLowering::object(const Expr &Init, QualType T) {
  if (isa<ImplicitValueInitExpr, NoInitExpr>(Init))
    return zero(T);
  if (T->isAtomic()) {
    Constant *Inner = object(Init, withoutAtomic(T));
    if (Unit.Graph.sizeOf(T) == Unit.Graph.sizeOf(withoutAtomic(T)))
      return Inner;
    Packer Padded(Unit);
    Padded.add(0, Inner);
    return Padded.finish(Unit.Graph.sizeOf(T));
  }
  if (isAggregate(T)) {
    if (const Expr *Found = findAggregateInitialiser(Unit.Graph, Init))
      return aggregate(*Found, T);
  } else if (std::optional<asg::Value> V = evaluate(Unit.Graph, Init)) {
    Constant *Scalar = scalar(*V, T);
    return T->isBool() ? llvm::ConstantInt::get(Unit.Types.inMemory(T), Scalar->isOneValue())
                       : Scalar;
  }
  Unit.Diags.report(Init.Loc, diag::err_irgen_not_constant);
  return zero(T);
}

Constant *ConstantLowering::aggregate(const Expr &Init, QualType T) {
  if (const auto *Literal = dyn_cast<StringLiteral>(&Init))
    return string(*Literal, T);
  if (const auto *Update = dyn_cast<DesignatedInitUpdateExpr>(&Init))
    return aggregate(updated(*Update->Base, *Update->Update), T);
  if (const auto *List = dyn_cast<InitListExpr>(&Init))
    return T->isArray() ? array(List->Inits, T) : record(*List, *T->record());
  const auto *ToUnion = dyn_cast<CastExpr>(&Init);
  if (!ToUnion)
    return zero(T);
  Packer Union(Unit);
  Union.add(0, object(*ToUnion->Operand, ToUnion->Operand->Ty));
  return Union.finish(Unit.Graph.sizeOf(T));
}

Constant *ConstantLowering::string(const StringLiteral &Literal, QualType T) const {
  uint64_t Size = Unit.Graph.sizeOf(T->is<IncompleteArrayType>() ? Literal.Ty : T);
  std::string Bytes = Literal.Bytes.take_front(Size).str();
  bool HasLongTail = Size - Bytes.size() >= LongRun * Literal.UnitSize;
  if (!HasLongTail)
    Bytes.resize(Size);
  Constant *Text = llvm::ConstantDataArray::getRaw(Bytes, Bytes.size() / Literal.UnitSize,
                                                   Unit.Types.inMemory(Unit.Graph.elementOf(T)));
  if (!HasLongTail)
    return Text;
  Packer Padded(Unit);
  Padded.add(0, Text);
  return Bytes.empty() ? zero(T) : Padded.finish(Size);
}

Constant *ConstantLowering::array(ArrayRef<Expr *> Inits, QualType T) {
  QualType Element = Unit.Graph.elementOf(T);
  const auto *Fixed = T->as<ConstantArrayType>();
  uint64_t Count = Fixed ? Fixed->Size : Inits.size(), Stride = Unit.Graph.sizeOf(Element);

  // The elements are gathered in runs of one LLVM type, which short gaps do not end.
  Packer Whole(Unit);
  std::vector<Constant *> Run;
  uint64_t Start = 0;
  auto RunAsArray = [&] {
    return llvm::ConstantArray::get(llvm::ArrayType::get(Run.front()->getType(), Run.size()), Run);
  };
  auto ExtendRunTo = [&](uint64_t End) {
    Run.resize(End - Start, Constant::getNullValue(Run.front()->getType()));
  };
  Constant *Next = nullptr;
  for (uint64_t I = 0; I != Inits.size(); ++I) {
    if (I == 0 || Inits[I] != Inits[I - 1])
      Next = object(*Inits[I], Element);
    if (Next->isNullValue())
      continue;
    if (!Run.empty() &&
        (I - Start - Run.size() >= LongRun || Next->getType() != Run.front()->getType())) {
      Whole.add(Start * Stride, RunAsArray());
      Run.clear();
      Start = I;
    } else if (Run.empty() && I >= LongRun) {
      Start = I;
    }
    Run.resize(I - Start, Constant::getNullValue(Next->getType()));
    Run.push_back(Next);
  }
  if (Run.empty())
    return Constant::getNullValue(llvm::ArrayType::get(Unit.Types.inMemory(Element), Count));
  if (Count - Start - Run.size() < LongRun)
    ExtendRunTo(Count);
  if (Run.size() == Count)
    return RunAsArray();
  Whole.add(Start * Stride, RunAsArray());
  return Whole.finish(Count * Stride);
}

llvm::APInt ConstantLowering::bitField(const Expr &Init, const FieldDecl &Field) {
  if (const auto *Integer = dyn_cast<llvm::ConstantInt>(object(Init, Field.Ty)))
    return Integer->getValue().zextOrTrunc(Field.Width);
  Unit.Diags.report(Init.Loc, diag::err_irgen_not_constant);
  return llvm::APInt::getZero(Field.Width);
}

Constant *ConstantLowering::record(const InitListExpr &List, const RecordDecl &Record) {
  const RecordLayout &Layout = Unit.Types.layout(Record);
  SmallVector<Constant *, 16> Elements;
  for (llvm::Type *Element : Layout.Ty->elements())
    Elements.push_back(Constant::getNullValue(Element));

  // Both forms are built, until it shows whether the record's own type can hold the value.
  bool FitsType = true;
  Packer Packed(Unit);
  forEachField(List, [&](const FieldDecl &Field, const Expr &Init) {
    if (Field.isBitField()) {
      llvm::APInt Bits = bitField(Init, Field);
      Packed.addBits(Field.BitOffset, Bits);
      FitsType &= Bits.isZero();
      return;
    }
    Constant *Part = object(Init, Field.Ty);
    const FieldAccess &Access = Layout.Fields[Field.Index];
    Packed.add(Access.Offset, Part);
    if (!Record.IsUnion && Part->getType() == Elements[Access.Element]->getType())
      Elements[Access.Element] = Part;
    else
      FitsType &= Part->isNullValue() && !Field.Ty->is<IncompleteArrayType>();
  });
  return FitsType ? llvm::ConstantStruct::get(Layout.Ty, Elements) : Packed.finish(Record.Size);
}

/// The initialisers that the constant \p Aggregate gives to the places that \p Shape has.
SmallVector<Expr *> ConstantLowering::partsOf(const Expr &Aggregate, const InitListExpr &Shape) {
  Context &Graph = Unit.Graph;
  const Expr *Found = findAggregateInitialiser(Graph, Aggregate);
  if (const auto *Update = dyn_cast_if_present<DesignatedInitUpdateExpr>(Found))
    Found = &updated(*Update->Base, *Update->Update);
  SmallVector<Expr *> Parts;
  if (const auto *List = dyn_cast_if_present<InitListExpr>(Found)) {
    if (List->UnionField == Shape.UnionField)
      llvm::append_range(Parts, List->Inits);
  } else if (const auto *Literal = dyn_cast_if_present<StringLiteral>(Found)) {
    uint64_t Count = std::min(Literal->length(), Graph.sizeOf(Shape.Ty) / Literal->UnitSize);
    for (uint64_t I = 0; I != Count; ++I)
      Parts.push_back(Graph.expr<IntegerLiteral>(Literal->Range, Literal->Loc,
                                                 Graph.elementOf(Shape.Ty), Literal->unit(I)));
  } else if (!llvm::isa_and_present<ImplicitValueInitExpr, NoInitExpr>(Found)) {
    Unit.Diags.report(Aggregate.Loc, diag::err_irgen_not_constant);
  }
  return Parts;
}

/// The one list that means \p Base with the parts of \p Update laid over it.
const InitListExpr &ConstantLowering::updated(const Expr &Base, const InitListExpr &Update) {
  Context &Graph = Unit.Graph;
  SmallVector<Expr *> Parts = partsOf(Base, Update);
  if (Update.Filler && !isa<NoInitExpr>(Update.Filler))
    Parts.truncate(std::min(Parts.size(), Update.Inits.size()));
  for (auto [I, New] : llvm::enumerate(Update.Inits)) {
    auto *Nested = dyn_cast<InitListExpr>(New);
    if (I == Parts.size())
      Parts.push_back(New);
    else if (Nested && isAggregate(New->Ty) && !Nested->isTransparent())
      Parts[I] =
          Graph.expr<DesignatedInitUpdateExpr>(New->Range, New->Loc, New->Ty, Parts[I], Nested);
    else if (!isa<NoInitExpr>(New))
      Parts[I] = New;
  }
  InitListExpr *Merged = Graph.make<InitListExpr>(Update);
  Merged->Inits = Graph.copy(Parts);
  return *Merged;
}

} // namespace sysu::irgen
