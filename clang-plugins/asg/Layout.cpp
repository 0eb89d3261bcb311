// Sizes, alignments, and the places of fields, as the System V ABIs and GNU C have them.

#include "asg/Context.h"

#include "asg/Evaluate.h"
#include "basic/Target.h"

#include "llvm/Support/MathExtras.h"

using namespace sysu;
using namespace sysu::asg;
using llvm::alignTo;

static uint64_t sizeOfBuiltin(BuiltinKind Kind) {
  using enum BuiltinKind;
  switch (Kind) {
  case Short:
  case UShort:
  case Float16:
    return 2;
  case Int:
  case UInt:
  case Float:
    return 4;
  case Long:
  case ULong:
  case LongLong:
  case ULongLong:
  case Double:
    return 8;
  case Int128:
  case UInt128:
  case LongDouble:
  case Float128:
    return 16;
  default:
    return 1;
  }
}

/// An atomic object up to this size grows to a power of two, so that one instruction covers it.
static constexpr uint64_t LargestPaddedAtomic = 16;

uint64_t Context::sizeOf(QualType T) const {
  const Type *Plain = T->Canonical.type();
  switch (Plain->Kind) {
  case TypeKind::PointerType:
    return 8;
  case TypeKind::ComplexType:
    return 2 * sizeOf(cast<ComplexType>(Plain)->Element);
  case TypeKind::ConstantArrayType: {
    const auto *Array = cast<ConstantArrayType>(Plain);
    return llvm::SaturatingMultiply(Array->Size, sizeOf(Array->Element));
  }
  case TypeKind::IncompleteArrayType:
  case TypeKind::VariableArrayType:
    return 0;
  case TypeKind::RecordType:
    return Plain->record() ? Plain->record()->Size : 0;
  case TypeKind::AtomicType: {
    uint64_t Size = sizeOf(cast<AtomicType>(Plain)->Value);
    return Size <= LargestPaddedAtomic ? llvm::bit_ceil(Size) : Size;
  }
  default:
    return sizeOfBuiltin(Plain->arithmeticKind());
  }
}

uint64_t Context::alignOf(QualType T) const {
  // A typedef's own alignment replaces that of its type, even if it is smaller.
  if (const auto *Typedef = dyn_cast<TypedefType>(T.type()))
    if (uint64_t Requested = Typedef->Declaration->requestedAlignment())
      return Requested;
  if (const auto *Sugar = dyn_cast<SugarType>(T.type()))
    return alignOf(Sugar->Underlying);
  if (const auto *Array = dyn_cast<ArrayType>(T.type()))
    return alignOf(Array->Element);
  if (const auto *Complex = dyn_cast<ComplexType>(T.type()))
    return alignOf(Complex->Element);
  if (const auto *Atomic = dyn_cast<AtomicType>(T.type());
      Atomic && sizeOf(T) > LargestPaddedAtomic)
    return alignOf(Atomic->Value);
  if (T->isRecord())
    return T->record() ? T->record()->Alignment : 1;
  if (const auto *Enum = dyn_cast<EnumType>(T.type()))
    if (const TagDecl *Definition = Enum->Declaration->definition())
      if (uint64_t Requested = Definition->requestedAlignment())
        return Requested;
  return T->isFunction() ? 4 : sizeOf(T);
}

static bool isPacked(const FieldDecl &Field) {
  return Field.attr(AttrKind::Packed) || Field.Parent->attr(AttrKind::Packed);
}

uint64_t Context::alignOf(const ValueDecl &D) const {
  uint64_t Requested = D.requestedAlignment();
  const auto *Field = dyn_cast<FieldDecl>(&D);
  if (!Field)
    return Requested ? Requested : alignOf(D.Ty);
  uint64_t Alignment = std::max(Requested, isPacked(*Field) ? 1 : alignOf(D.Ty));
  unsigned Pack = Field->Parent->PackAlignment;
  return Pack ? std::min<uint64_t>(Alignment, Pack) : Alignment;
}

unsigned Context::widthOf(QualType Integer) const {
  return Integer->arithmeticKind() == BuiltinKind::Bool ? 1 : 8 * sizeOf(Integer);
}

const llvm::fltSemantics &Context::floatFormat(QualType Floating) const {
  switch (Floating->builtinKind()) {
  case BuiltinKind::Float16:
    return llvm::APFloat::IEEEhalf();
  case BuiltinKind::Float:
    return llvm::APFloat::IEEEsingle();
  case BuiltinKind::Double:
    return llvm::APFloat::IEEEdouble();
  case BuiltinKind::LongDouble:
    return Machine.longDoubleFormat();
  default:
    return llvm::APFloat::IEEEquad();
  }
}

/// Places a bit-field at or after bit \p Free, and returns the alignment that it gives its record.
static uint64_t placeBitField(const Context &Ctx, FieldDecl &Field, uint64_t Free) {
  uint64_t Natural = Ctx.alignOf(Field.Ty), Requested = Field.requestedAlignment();
  uint64_t Pack = Field.Parent->PackAlignment;
  uint64_t Alignment = std::max(Natural, Requested);
  bool MayStraddle = Field.Width && (Pack || isPacked(Field));
  if (MayStraddle)
    Alignment = Pack ? std::min(Alignment, Pack) : std::max<uint64_t>(Requested, 1);

  bool Straddles = Free % (8 * Alignment) + Field.Width > 8 * Ctx.sizeOf(Field.Ty);
  if (!Field.Width || (Straddles && !MayStraddle))
    Free = alignTo(Free, 8 * Alignment);
  else if (Requested && (!Pack || Requested <= Pack))
    Free = alignTo(Free, 8 * Requested);
  Field.BitOffset = Free;
  // Only AArch64 lets padding align the record.
  return Field.Name || Ctx.Machine.arch() == Arch::AArch64 ? Alignment : 1;
}

static void noteMemberType(const Context &Ctx, RecordDecl &Record, QualType Member) {
  const RecordDecl *Inner = Ctx.baseElementOf(Member)->record();
  Record.HasConstMember |= Member.isConst() || (Inner && Inner->HasConstMember);
  Record.HasVolatileMember |= Member.isVolatile() || (Inner && Inner->HasVolatileMember);
  Record.HasFlexibleArray |=
      Member->is<IncompleteArrayType>() || (Member->record() && Inner->HasFlexibleArray);
}

void Context::completeRecord(RecordDecl &Record) {
  // Bits are counted with saturation, so that a record too large shows as such.
  constexpr uint64_t TooManyBits = -uint64_t{8};
  llvm::SmallVector<FieldDecl *, 16> Fields;
  uint64_t End = 0;
  Record.Alignment = std::max<uint64_t>(Record.requestedAlignment(), 1);
  for (Decl *Member : Record.Members) {
    auto *Field = dyn_cast<FieldDecl>(Member);
    if (!Field)
      continue;
    Field->Parent = &Record;
    Field->Index = Fields.size();
    Fields.push_back(Field);
    noteMemberType(*this, Record, Field->Ty);

    uint64_t Free = Record.IsUnion ? 0 : End, Bits, Alignment;
    if (Field->isBitField()) {
      Bits = Field->Width = evaluateInteger(*this, *Field->WidthExpr)->getZExtValue();
      Alignment = placeBitField(*this, *Field, Free);
    } else {
      Bits = llvm::SaturatingMultiply<uint64_t>(8, sizeOf(Field->Ty));
      Alignment = alignOf(*Field);
      Field->BitOffset = std::max(Free, alignTo(Free, 8 * Alignment));
    }
    End = std::max(End, std::min(llvm::SaturatingAdd(Field->BitOffset, Bits), TooManyBits));
    Record.Alignment = std::max(Record.Alignment, Alignment);
  }
  Record.Size = alignTo(llvm::divideCeil(End, 8), Record.Alignment) + (End == TooManyBits);
  Record.Fields = copy(Fields);
  Record.IsDefinition = true;
  Record.first()->Definition = &Record;
}

void Context::completeEnum(EnumDecl &Enum) {
  unsigned Bits = 1; // Without the sign.
  bool IsSigned = false;
  for (const Decl *Member : Enum.Members)
    if (const auto *Constant = dyn_cast<EnumConstantDecl>(Member)) {
      bool IsNegative = Constant->Value < 0 && Constant->Ty->isSignedInteger();
      IsSigned |= IsNegative;
      uint64_t Magnitude = IsNegative ? ~Constant->Value : Constant->Value;
      Bits = std::max<unsigned>(Bits, llvm::bit_width(Magnitude));
    }
  if (!Enum.HasFixedType) {
    unsigned Least = Enum.attr(AttrKind::Packed) ? 8 : 32;
    Enum.IntegerType =
        Bits + IsSigned > 64
            ? builtin(BuiltinKind::LongLong)
            : integerOfWidth(std::max(llvm::bit_ceil(Bits + IsSigned), Least), IsSigned);
  }
  Enum.PromotionType = widthOf(Enum.IntegerType) < 32 ? intType() : Enum.IntegerType;
  Enum.IsDefinition = true;
  Enum.first()->Definition = &Enum;
}
