// Attributes: their arguments, what they may be on, and their effect on types.

#include "sema/Sema.h"
#include "sema/TypeRelations.h"

#include "llvm/ADT/StringSwitch.h"

using namespace sysu;

bool Sema::isCallingConvention(StringRef Name) {
  return llvm::is_contained({"cdecl", "fastcall", "stdcall", "sysv_abi", "thiscall"}, Name);
}

/// \p T with \p Change made to the function type that it is or points at; null if there is none.
static QualType changeFunction(Context &Ctx, QualType T, auto Change) {
  if (const auto *Paren = dyn_cast<ParenType>(T.type())) {
    QualType Inner = changeFunction(Ctx, Paren->Underlying, Change);
    return Inner ? Ctx.parenthesised(Inner).with(T.localQualifiers()) : Inner;
  }
  if (T->isFunction())
    return Change(T);
  QualType Inner = T->isArray() ? Ctx.elementOf(T) : T->pointee();
  if (!Inner || !(Inner = changeFunction(Ctx, Inner, Change)))
    return {};
  return T->isArray() ? Ctx.withElement(*T->as<ArrayType>(), Inner)
                      : Ctx.pointerTo(Inner).with(T.qualifiers());
}

static QualType withNoReturn(Context &Ctx, QualType Function) {
  if (const auto *Prototype = Function->as<FunctionProtoType>())
    return Ctx.function(Prototype->Result, Prototype->Parameters, Prototype->IsVariadic, true);
  return Ctx.functionWithoutPrototype(Function->as<FunctionType>()->Result, true);
}

QualType Sema::applyTypeAttrs(QualType T, const ParsedAttrs &Attrs) {
  for (const ParsedAttr &Parsed : Attrs) {
    if (Parsed.Kind && Parsed.Kind != AttrKind::NoReturn)
      continue;
    QualType Changed = changeFunction(Ctx, T, [&](QualType Function) {
      return Parsed.Kind ? withNoReturn(Ctx, Function) : Ctx.attributed(Function, Parsed.Name);
    });
    if (!Changed)
      report(Parsed.Range.Begin, diag::warn_attribute_ignored) << Parsed.Name;
    T = Changed ? Changed : T;
  }
  return T;
}

/// The function type that \p D has or points at, or null.
static const FunctionType *functionTypeOf(const Decl &D) {
  const auto *Typedef = dyn_cast<TypedefDecl>(&D);
  QualType T = Typedef             ? Typedef->Underlying
               : isa<ValueDecl>(D) ? cast<ValueDecl>(D).Ty
                                   : QualType();
  return T ? (T->isPointer() ? T->pointee() : T)->as<FunctionType>() : nullptr;
}

static bool mayBeOn(const Decl &D, unsigned Subjects) {
  if (Subjects & OnFunctionLike && functionTypeOf(D))
    return true;
  return Subjects & (isa<FunctionDecl>(D)  ? OnFunction
                     : isa<ParmVarDecl>(D) ? OnParameter
                     : isa<VarDecl>(D)     ? OnVariable
                     : isa<FieldDecl>(D)   ? OnField
                     : isa<TagDecl>(D)     ? OnTag
                     : isa<TypedefDecl>(D) ? OnTypedef
                                           : OnOtherDecl);
}

bool Sema::readAlignment(const ParsedAttr &Parsed, Attr &A) {
  int64_t Bytes = 16; // The largest that any type needs.
  if (Parsed.TypeArgument) {
    if (!requireComplete(Parsed.TypeArgument, Parsed.Range.Begin, diag::err_incomplete_size))
      return false;
    Bytes = static_cast<int64_t>(Ctx.alignOf(A.AlignmentType = Parsed.TypeArgument));
  } else if (!A.Numbers.empty()) {
    Bytes = A.Numbers.front();
  }
  if ((!llvm::isPowerOf2_64(Bytes) && (Bytes || Parsed.Name != "_Alignas")) || Bytes < 0 ||
      Bytes > int64_t{1} << 32) {
    report(Parsed.Range.Begin, diag::err_invalid_alignment);
    return false;
  }
  A.Numbers = Ctx.copy(ArrayRef(Bytes));
  return true;
}

/// Reads the arguments by the letters in Attributes.def.
Attr *Sema::buildAttr(const ParsedAttr &Parsed) {
  auto *A =
      Ctx.make<Attr>(Attr{.Kind = *Parsed.Kind, .Range = Parsed.Range, .Spelling = Parsed.Name});
  auto Malformed = [&]() -> Attr * {
    return report(Parsed.Range.Begin, diag::err_attribute_arguments) << Parsed.Name;
  };
  StringRef Letters = infoOf(A->Kind).Arguments;
  if (Letters.consume_front("n")) {
    if (!Parsed.Word)
      return Malformed();
    A->Text =
        A->Kind == AttrKind::Format ? plainAttributeName(Parsed.Word->name()) : Parsed.Word->name();
  }
  SmallVector<int64_t> Numbers;
  for (Expr *Argument : Parsed.Arguments) {
    if (Letters.starts_with_insensitive("i")) {
      std::optional<llvm::APSInt> Value = integerConstant(Argument);
      if (!Value)
        return nullptr;
      Numbers.push_back(Value->extOrTrunc(64).getSExtValue());
    } else if (isa<StringLiteral>(Argument) && Letters.starts_with_insensitive("s")) {
      A->Text = cast<StringLiteral>(Argument)->Bytes;
    } else {
      return Malformed();
    }
    if (!Letters.ends_with("*"))
      Letters = Letters.drop_front();
  }
  if (!Letters.empty() && llvm::isLower(Letters.front()))
    return Malformed();
  A->Numbers = Ctx.copy(Numbers);
  // The tree keeps these arguments as expressions too.
  if (!Numbers.empty() &&
      llvm::is_contained({AttrKind::Aligned, AttrKind::Constructor, AttrKind::Destructor}, A->Kind))
    A->Alignment = markConstant(value(Parsed.Arguments.front()), /*ShowsValue=*/true);
  return A->Kind != AttrKind::Aligned || readAlignment(Parsed, *A) ? A : nullptr;
}

/// The type that `mode` makes of \p T; null if the two do not go together.
static QualType modeType(Context &Ctx, QualType T, StringRef Mode) {
  unsigned Bits = llvm::StringSwitch<unsigned>(Mode)
                      .Cases({"QI", "byte"}, 8)
                      .Case("HI", 16)
                      .Case("SI", 32)
                      .Cases({"DI", "word", "pointer", "unwind_word"}, 64)
                      .Case("TI", 128)
                      .Default(0);
  if (Bits)
    return T->isInteger() ? Ctx.integerOfWidth(Bits, T->isSignedInteger()) : QualType();
  size_t Precision = Mode.size() == 2 ? StringRef("HSDXT").find(Mode[0]) : StringRef::npos;
  if (Precision == StringRef::npos || Mode[1] != (T->isComplex() ? 'C' : 'F') || T->isInteger() ||
      !T->isArithmetic())
    return {};
  QualType Real =
      Ctx.builtin(static_cast<BuiltinKind>(static_cast<size_t>(BuiltinKind::Float16) + Precision));
  return T->isComplex() ? Ctx.complexOf(Real) : Real;
}

void Sema::checkAlignas(const Decl &D, const Attr &A) {
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const auto *Field = dyn_cast<FieldDecl>(&D);
  if (Variable ? isa<ParmVarDecl>(D) || Variable->Storage == StorageClass::Register
               : !Field || Field->isBitField())
    report(A.Range.Begin, diag::err_alignas_misplaced);
  else if (uint64_t Bytes = D.requestedAlignment();
           Bytes && Bytes < Ctx.alignOf(cast<ValueDecl>(D).Ty))
    report(A.Range.Begin, diag::err_alignas_too_small) << cast<ValueDecl>(D).Ty;
}

/// Whether the numbers of \p A name parameters of the kinds that it is about.
static bool namesRightParameters(const Decl &D, const Attr &A) {
  const auto *Prototype = llvm::dyn_cast_if_present<FunctionProtoType>(functionTypeOf(D));
  if (!Prototype)
    return A.Numbers.empty();
  bool IsFormat = A.Kind == AttrKind::Format || A.Kind == AttrKind::FormatArg;
  if (A.Kind == AttrKind::Format &&
      static_cast<uint64_t>(A.Numbers[1]) > Prototype->Parameters.size() + 1)
    return false;
  return llvm::all_of(IsFormat ? A.Numbers.take_front() : A.Numbers, [&](uint64_t Number) {
    if (Number - 1 >= Prototype->Parameters.size())
      return Number && A.Kind == AttrKind::NonNull && Prototype->IsVariadic;
    QualType T = Prototype->Parameters[Number - 1];
    return A.Kind == AttrKind::NonNull || (IsFormat ? T->isPointer() : T->isInteger());
  });
}

bool Sema::findCleanup(const VarDecl &Variable, Attr &A, Identifier &Name) {
  Scopes::Binding *Bound = Scopes::ordinary(Name);
  A.Function = Bound ? dyn_cast<FunctionDecl>(Bound->Declaration) : nullptr;
  const auto *Prototype = A.Function ? A.Function->Ty->as<FunctionProtoType>() : nullptr;
  QualType Taken = Prototype && Prototype->Parameters.size() == 1
                       ? Prototype->Parameters[0]->pointee()
                       : QualType();
  if (!Taken || !(Taken->isVoid() ||
                  areCompatible(Ctx, Taken->Canonical.type(), Variable.Ty->Canonical.type()))) {
    report(A.Range.Begin, diag::err_cleanup_function) << &Name;
    return false;
  }
  A.Function->IsReferenced = A.Function->First->IsUsed = true;
  return true;
}

/// Does what an attribute does beyond being recorded; false if it is dropped.
bool Sema::takeEffect(Decl &D, Attr &A, const ParsedAttr &Parsed) {
  switch (A.Kind) {
  case AttrKind::AllocAlign:
  case AttrKind::AllocSize:
  case AttrKind::Format:
  case AttrKind::FormatArg:
  case AttrKind::NonNull:
    if (!namesRightParameters(D, A))
      report(A.Range.Begin, diag::err_attribute_arguments) << A.Spelling;
    return namesRightParameters(D, A);
  case AttrKind::Alias:
    if (Decl *Target = findLinked(*Ctx.Identifiers.get(A.Text)))
      Target->First->IsUsed = true;
    return true;
  case AttrKind::Const:
  case AttrKind::Pure:
    // A call of a void function is made for its effects, whatever the attribute says.
    if (!isa<FunctionDecl>(D) || !cast<FunctionDecl>(D).functionType()->Result->isVoid())
      return true;
    report(A.Range.Begin, diag::warn_attribute_ignored) << A.Spelling;
    return false;
  case AttrKind::Cleanup:
    return cast<VarDecl>(D).isAutomatic() && findCleanup(cast<VarDecl>(D), A, *Parsed.Word);
  case AttrKind::Mode: {
    QualType &T = isa<TypedefDecl>(D) ? cast<TypedefDecl>(D).Underlying : cast<ValueDecl>(D).Ty;
    QualType Changed = modeType(Ctx, T, plainAttributeName(A.Text));
    if (!Changed)
      report(A.Range.Begin, diag::err_not_supported) << "mode '" + A.Text + "' on this type";
    T = Changed ? Changed : T;
    return true;
  }
  case AttrKind::TransparentUnion: {
    // On a typedef it belongs to the union.
    const auto *Typedef = dyn_cast<TypedefDecl>(&D);
    if (Typedef && Typedef->Underlying->isUnion() && Typedef->Underlying->record())
      Ctx.addAttr(*Typedef->Underlying->as<RecordType>()->Declaration->definition(), &A);
    return !Typedef;
  }
  default:
    return true;
  }
}

void Sema::applyAttrs(Decl &D, ArrayRef<ParsedAttr> Attrs) {
  SmallVector<Attr *, 8> All(D.Attrs);
  for (const ParsedAttr &Parsed : Attrs) {
    if (!Parsed.Kind || Parsed.Kind == AttrKind::NoReturn)
      continue;
    if (!mayBeOn(D, infoOf(*Parsed.Kind).Subjects)) {
      if (Parsed.Kind == AttrKind::C11NoReturn)
        report(Parsed.Range.Begin, diag::err_only_for_functions) << Parsed.Name;
      else
        report(Parsed.Range.Begin, diag::warn_attribute_ignored) << Parsed.Name;
    } else if (Attr *A = buildAttr(Parsed); A && takeEffect(D, *A, Parsed)) {
      All.insert(A->Kind == AttrKind::AsmLabel ? All.begin() : All.end(), A);
    }
  }
  if (All.size() != D.Attrs.size())
    D.Attrs = Ctx.copy(All);
}

void Sema::applyAttrs(Decl &D, const Declarator &From) {
  applyAttrs(D, From.Spec.Attrs);
  applyAttrs(D, From.Attrs);
  for (const Attr *A : D.Attrs)
    if (A->Kind == AttrKind::Aligned && A->Spelling == "_Alignas")
      return checkAlignas(D, *A);
}

static bool isInherited(const Attr &Old, const Decl &New) {
  switch (Old.Kind) {
  case AttrKind::Alias:
  case AttrKind::Mode:
  case AttrKind::Overloadable:
    return false;
  case AttrKind::AvailableOnlyInDefaultEvalMethod:
  case AttrKind::NonNull:
    return true;
  case AttrKind::Aligned:
    return static_cast<uint64_t>(Old.Numbers.front()) > New.requestedAlignment();
  case AttrKind::Format:
    return llvm::none_of(New.Attrs, [&](const Attr *A) {
      return A->Kind == Old.Kind && A->Text == Old.Text && A->Numbers == Old.Numbers;
    });
  default:
    return !New.attr(Old.Kind);
  }
}

void Sema::inheritAttrs(Decl &D) {
  SmallVector<Attr *, 8> All;
  for (const Attr *Old : D.Previous->Attrs)
    if (isInherited(*Old, D)) {
      All.push_back(Ctx.make<Attr>(*Old));
      All.back()->IsInherited = true;
    }
  if (All.empty())
    return;
  llvm::append_range(All, D.Attrs);
  D.Attrs = Ctx.copy(All);
}

Stmt *Sema::attributedStatement(SourceLocation Begin, const ParsedAttrs &Parsed, Stmt *Body) {
  SmallVector<Attr *, 1> Attrs;
  for (const ParsedAttr &One : Parsed)
    if (One.Kind != AttrKind::FallThrough)
      report(One.Range.Begin, diag::warn_attribute_ignored) << One.Name;
    else if (Function.Switches.empty())
      report(One.Range.Begin, diag::err_outside_switch) << One.Name;
    else if (Attr *A = buildAttr(One))
      Attrs.push_back(A);
  if (Attrs.empty() || !Body)
    return Body;
  return Ctx.stmt<AttributedStmt>({Begin, Body->Range.End}, Ctx.copy(Attrs), Body);
}
