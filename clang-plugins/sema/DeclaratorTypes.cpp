// From declaration specifiers and declarators to types (C17 6.7.2 to 6.7.6).

#include "asg/Evaluate.h"
#include "basic/Limits.h"
#include "basic/Target.h"
#include "sema/Sema.h"

using namespace sysu;

QualType Sema::useTypedef(TypedefDecl &Typedef, SourceLocation Loc) {
  markUse(Typedef, Loc);
  return Ctx.typedefType(Typedef);
}

void Sema::unknownTypeName(Identifier &Name, SourceLocation Loc) {
  if (Scopes::Binding *Tag = Scopes::tag(Name)) {
    const auto *Record = dyn_cast<RecordDecl>(Tag->Declaration);
    StringRef Keyword = !Record ? "enum " : Record->IsUnion ? "union " : "struct ";
    report(Loc, diag::err_unknown_type)
        << &Name << true << "'" + Keyword + Name.name() + "'" << FixIt::insert(Loc, Keyword);
  } else if (Decl *Guess = Names.nearest(Name.name(), llvm::IsaPred<TypedefDecl>)) {
    report(Loc, diag::err_unknown_type)
        << &Name << true << Guess->Name << FixIt::replace(SourceRange(Loc), Guess->name());
  } else {
    report(Loc, diag::err_unknown_type) << &Name << false << "";
  }
}

QualType Sema::typeOfExpression(Expr *E) {
  if (!E)
    return {};
  if (E->isObject() && E->sourceBitField())
    return report(E->Loc, diag::err_size_of_bit_field) << E;
  if (E->Ty->IsVariablyModified && isEvaluated())
    markEvaluated(*E);
  return Ctx.typeOf(E);
}

QualType Sema::atomicType(QualType Value, SourceLocation Loc) {
  if (!Value)
    return {};
  if (Value->isIncomplete() || Value->isArray() || Value->isFunction() || Value->isAtomic() ||
      Value.qualifiers())
    return report(Loc, diag::err_cannot_be_atomic) << Value;
  return Ctx.atomicOf(Value);
}

QualType Sema::qualify(QualType T, unsigned Qualifiers, SourceLocation Loc) {
  if (!Qualifiers || T->isFunction())
    return T;
  if (Qualifiers & Restrict) {
    QualType Pointee = Ctx.baseElementOf(T)->pointee();
    if (!Pointee || Pointee->isFunction())
      return report(Loc, diag::err_restrict_needs_pointer) << T;
  }
  if (Qualifiers & AtomicQualifier && !T->isAtomic()) {
    Qualifiers |= T.qualifiers();
    T = atomicType(T.unqualified(), Loc);
  }
  return T ? T.with(Qualifiers & ~AtomicQualifier) : T;
}

/// The arithmetic type or void that the keywords spell; None if they do not go together.
static BuiltinKind keywordType(const DeclSpec &Spec) {
  using enum BuiltinKind;
  bool HasSign = Spec.Sign != tok::unknown, IsUnsigned = Spec.Sign == tok::kw_unsigned;
  bool HasWidth = Spec.Width != tok::unknown;
  auto Alone = [&](BuiltinKind Kind) { return HasSign || HasWidth ? None : Kind; };
  switch (Spec.Base) {
  case tok::kw_void:
    return Alone(Void);
  case tok::kw__Bool:
    return Alone(Bool);
  case tok::kw__Float16:
    return Alone(Float16);
  case tok::kw_float:
    return Alone(Float);
  case tok::kw___float128:
    return Alone(Float128);
  case tok::kw_double:
    return Spec.Width == tok::kw_long && !Spec.IsLongLong && !HasSign ? LongDouble : Alone(Double);
  case tok::kw_char:
    return HasWidth ? None : IsUnsigned ? UChar : HasSign ? SChar : Char;
  case tok::kw___int128:
    return HasWidth ? None : IsUnsigned ? UInt128 : Int128;
  default:
    if (Spec.Width == tok::kw_short)
      return IsUnsigned ? UShort : Short;
    if (Spec.IsLongLong)
      return IsUnsigned ? ULongLong : LongLong;
    if (HasWidth)
      return IsUnsigned ? ULong : Long;
    // `_Complex` alone is `_Complex double`.
    return IsUnsigned                                                ? UInt
           : Spec.IsComplex && !HasSign && Spec.Base == tok::unknown ? Double
                                                                     : Int;
  }
}

void Sema::finishSpecifiers(DeclSpec &Spec, SourceLocation Next) {
  QualType T = Spec.Type;
  if (!T && !Spec.IsInvalid) {
    if (!Spec.hasType() && Ctx.Language.atLeast(Standard::C99))
      report(Next, diag::warn_implicit_int);
    BuiltinKind Kind = keywordType(Spec);
    if (Kind == BuiltinKind::None || (Spec.IsComplex && Kind <= BuiltinKind::Bool))
      report(Spec.TypeEnd, diag::err_invalid_specifiers);
    else if (Kind == BuiltinKind::Float128 && Ctx.Machine.arch() != Arch::X86_64)
      report(Spec.TypeEnd, diag::err_not_supported) << "'__float128' on this target";
    else
      T = Spec.IsComplex ? Ctx.complexOf(Ctx.builtin(Kind)) : Ctx.builtin(Kind);
  }
  if (T && !Spec.isDeduced())
    T = qualify(T, Spec.Qualifiers, Spec.Begin);
  Spec.IsInvalid |= !T;
  Spec.Type = T ? T : Ctx.intType();
}

QualType Sema::boundedArray(QualType Element, const llvm::APSInt &Bound, BracketModifiers Modifiers,
                            SourceLocation Loc) {
  if (Bound.isNegative())
    return report(Loc, diag::err_array_negative_size);
  if (Bound.getLimitedValue() > limits::ObjectSize / std::max<uint64_t>(Ctx.sizeOf(Element), 1))
    return report(Loc, diag::err_object_too_large) << limits::ObjectSize;
  return Ctx.constantArray(Element, Bound.getZExtValue(), Modifiers);
}

QualType Sema::arrayType(QualType Element, const Declarator &D, const DeclaratorStep &Step) {
  SourceLocation Loc = Step.Range.Begin;
  if (Element->isFunction())
    return report(Loc, diag::err_array_of_functions) << Element;
  if (!requireComplete(Element, Loc, diag::err_incomplete_element))
    return {};
  BracketModifiers Modifiers = Step.Modifiers;
  bool IsParameter = D.Where == Declarator::Parameter;
  if (((Modifiers.IsStatic || Modifiers.Qualifiers) && !(IsParameter && &Step == D.firstStep())) ||
      (Modifiers.IsStar && !IsParameter))
    return report(Loc, diag::err_bracket_modifier);
  if (Modifiers.IsStar)
    return Ctx.variableArray(Element, nullptr, Modifiers);
  if (!Step.Bound)
    return Ctx.incompleteArray(Element, Modifiers);

  Expr *Bound = value(Step.Bound);
  if (!Bound->Ty->isInteger())
    return report(Bound->Range.Begin, diag::err_array_size_type) << Bound->Ty << Bound;
  if (!isIntegerConstantExpression(Ctx, *Bound))
    return Ctx.variableArray(Element, Bound, Modifiers);
  QualType Array =
      boundedArray(Element, *evaluateInteger(Ctx, *Bound), Modifiers, Bound->Range.Begin);
  return Array && Element->isVariableArray() ? Ctx.variableArray(Element, Bound, Modifiers) : Array;
}

QualType Sema::functionType(QualType Result, const DeclaratorStep &Step) {
  if (Result->isArray() || Result->isFunction())
    return report(Step.Range.Begin, diag::err_invalid_result) << Result->isFunction() << Result;
  if (!Step.HasPrototype)
    return Ctx.functionWithoutPrototype(Result);

  SmallVector<QualType, 8> Parameters;
  for (const ParmVarDecl *Parameter : Step.Parameters) {
    if (Parameter->IsInvalid)
      return {};
    if (Parameter->Ty->isVoid())
      return report(Parameter->Loc, diag::err_void_parameter);
    Parameters.push_back(Parameter->Ty);
  }
  return Ctx.function(Result, Parameters, Step.IsVariadic);
}

static bool hasAttr(const Declarator &D, AttrKind Kind) {
  return llvm::any_of(llvm::concat<const ParsedAttr>(D.Spec.Attrs, D.Attrs),
                      [&](const ParsedAttr &A) { return A.Kind == Kind; });
}

QualType Sema::typeOf(Declarator &D, bool IsDefinition) {
  QualType T = D.Spec.Type;
  D.IsInvalid |= D.Spec.IsInvalid;
  for (const DeclaratorStep &Step : llvm::reverse(D.Steps)) {
    switch (Step.Kind) {
    case DeclaratorStep::Pointer:
      T = qualify(Ctx.pointerTo(T), Step.Qualifiers, Step.Range.Begin);
      break;
    case DeclaratorStep::Array:
      T = arrayType(T, D, Step);
      break;
    case DeclaratorStep::Function:
      if (!Step.HasPrototype && !Step.Parameters.empty() &&
          !(IsDefinition && &Step == D.firstStep()))
        report(Step.Parameters[0]->Loc, diag::err_parameter_without_type);
      if (Step.IsVariadic && Step.Parameters.empty() && !hasAttr(D, AttrKind::Overloadable))
        report(Step.Range.End, diag::err_ellipsis_alone);
      T = functionType(T, Step);
      break;
    case DeclaratorStep::Paren:
      T = Ctx.parenthesised(T);
      break;
    }
    if (!T) {
      D.IsInvalid = true;
      T = Step.Kind == DeclaratorStep::Function ? Ctx.functionWithoutPrototype(Ctx.intType())
                                                : Ctx.intType();
    }
  }
  return applyTypeAttrs(applyTypeAttrs(T, D.Spec.Attrs), D.Attrs);
}

QualType Sema::typeName(Declarator &D) {
  if (D.Spec.hasStorage() || D.Spec.InlineLoc.isValid() || D.Spec.isDeduced() ||
      llvm::any_of(D.Spec.Attrs, [](const ParsedAttr &A) { return A.Name == "_Alignas"; }))
    return report(D.Spec.Begin, diag::err_specifier_misplaced) << "a type name";
  QualType T = typeOf(D);
  return D.IsInvalid ? QualType() : T;
}

QualType Sema::foldBounds(QualType T) {
  if (!T->IsVariablyModified)
    return T;
  QualType Folded;
  if (const auto *Pointer = dyn_cast<PointerType>(T.type())) {
    if (QualType Pointee = foldBounds(Pointer->Pointee))
      Folded = Ctx.pointerTo(Pointee);
  } else if (const auto *Paren = dyn_cast<ParenType>(T.type())) {
    if (QualType Inner = foldBounds(Paren->Underlying))
      Folded = Ctx.parenthesised(Inner);
  } else if (const auto *Array = dyn_cast<ArrayType>(T.type())) {
    QualType Element = foldBounds(Array->Element);
    const auto *Variable = dyn_cast<VariableArrayType>(Array);
    if (Element && !Variable)
      Folded = Ctx.withElement(*Array, Element);
    else if (auto Bound =
                 Element && Variable->Size ? evaluateInteger(Ctx, *Variable->Size) : std::nullopt)
      Folded = boundedArray(Element, *Bound, {}, Variable->Size->Range.Begin);
  }
  return Folded ? Folded.with(T.localQualifiers()) : Folded;
}

/// A declaration ends at its name, unless part of its type is written after that.
SourceRange Sema::rangeOf(const Declarator &D) {
  for (const DeclaratorStep &Step : llvm::reverse(D.Steps))
    if (Step.Kind != DeclaratorStep::Pointer)
      return {D.Spec.Begin, Step.Range.End};
  if (D.Name)
    return {D.Spec.Begin, D.Loc};
  return {D.Spec.Begin, D.Steps.empty() ? D.Spec.TypeEnd : D.Steps.front().Range.End};
}
