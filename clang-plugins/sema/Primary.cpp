// Literals, names, and the expressions that choose or wrap another.

#include "asg/Print.h"
#include "asg/Walk.h"
#include "basic/Target.h"
#include "lex/Literals.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

/// The first type of C17 6.4.4.1's list that holds the value.
static BuiltinKind integerKind(const NumericValue &Number) {
  using enum BuiltinKind;
  bool MayBeUnsigned = Number.IsUnsigned || Number.Radix != 10;
  if (Number.Suffix == NumericValue::Plain) {
    if (!Number.IsUnsigned && Number.Integer <= INT32_MAX)
      return Int;
    if (MayBeUnsigned && Number.Integer <= UINT32_MAX)
      return UInt;
  }
  bool IsLongLong = Number.Suffix == NumericValue::LongLong;
  if (!Number.IsUnsigned && Number.Integer <= INT64_MAX)
    return IsLongLong ? LongLong : Long;
  return IsLongLong || !MayBeUnsigned ? ULongLong : ULong;
}

static BuiltinKind floatingKind(const NumericValue &Number, const LangOptions &Language) {
  switch (Number.Suffix) {
  case NumericValue::Float:
    return BuiltinKind::Float;
  case NumericValue::Long:
    return BuiltinKind::LongDouble;
  case NumericValue::Float16:
    return BuiltinKind::Float16;
  case NumericValue::Float128:
    return BuiltinKind::Float128;
  default:
    return Language.SysY ? BuiltinKind::Float : BuiltinKind::Double;
  }
}

Expr *Sema::number(const Token &Tok) {
  SourceRange Range(Tok.Loc);
  if (std::optional<uint32_t> Small = parseSmallDecimal(Tok))
    return Ctx.expr<IntegerLiteral>(Range, Tok.Loc, Ctx.intType(), uint64_t{*Small});
  std::optional<NumericValue> Number = parseNumber(Tok, Diags);
  if (!Number)
    return nullptr;

  Expr *Literal;
  if (Number->IsFloating) {
    QualType T = Ctx.builtin(floatingKind(*Number, Ctx.Language));
    // Like Clang with single-precision constants, SysY rounds to double first.
    bool RoundsTwice = Ctx.Language.SysY && Number->Suffix == NumericValue::Plain;
    llvm::APFloat Value = floatingValue(
        *Number, RoundsTwice ? llvm::APFloat::IEEEdouble() : Ctx.floatFormat(T), Tok.Loc, Diags);
    bool IsInexact;
    Value.convert(Ctx.floatFormat(T), llvm::RoundingMode::NearestTiesToEven, &IsInexact);
    Literal = Ctx.floatingLiteral(Tok.Loc, T, Value);
  } else {
    Literal = Ctx.expr<IntegerLiteral>(Range, Tok.Loc, Ctx.builtin(integerKind(*Number)),
                                       Number->Integer);
  }
  if (!Number->IsImaginary)
    return Literal;
  return Ctx.expr<ImaginaryLiteral>(Range, Tok.Loc, Ctx.complexOf(Literal->Ty), Literal);
}

static asg::Encoding prefixOf(sysu::Encoding Kind) { return static_cast<asg::Encoding>(Kind); }

static QualType unitType(const Context &Ctx, sysu::Encoding Kind) {
  if (Kind == sysu::Encoding::Wide)
    return Ctx.wideCharType();
  unsigned Size = codeUnitSize(Kind);
  return Size == 1 ? Ctx.charType() : Ctx.integerOfWidth(8 * Size, /*IsSigned=*/false);
}

Expr *Sema::character(const Token &Tok) {
  std::optional<CharValue> Character =
      parseCharConstant(Tok, Ctx.Machine.isCharSigned(Ctx.Language), Diags);
  if (!Character)
    return nullptr;
  QualType T = Tok.is(tok::char_constant) ? Ctx.intType() : unitType(Ctx, Character->Kind);
  return Ctx.expr<CharacterLiteral>(SourceRange(Tok.Loc), Tok.Loc, T, Character->Value,
                                    prefixOf(Character->Kind));
}

StringLiteral *Sema::string(ArrayRef<Token> Pieces) {
  std::optional<StringValue> String = parseString(Pieces, Diags);
  if (!String)
    return nullptr;
  QualType T = Ctx.constantArray(unitType(Ctx, String->Kind), String->length() + 1);
  return Ctx.expr<StringLiteral>({Pieces.front().Loc, Pieces.back().Loc}, Pieces.front().Loc, T,
                                 Category::LValue, Ctx.copy(String->Bytes.str()),
                                 prefixOf(String->Kind),
                                 static_cast<uint8_t>(codeUnitSize(String->Kind)));
}

/// `int f(char *, ...)`.
static std::string prettyName(const Context &Ctx, const FunctionDecl &Function) {
  std::string Result = toString(Ctx, Function.functionType()->Result);
  std::string Text = Result + (Result.back() == '*' ? "" : " ") + Function.name().str() + "(";
  if (const auto *Prototype = Function.Ty->as<FunctionProtoType>();
      Prototype && Function.HasWrittenPrototype) {
    llvm::ListSeparator Comma;
    for (const ParmVarDecl *Parameter : Function.Parameters)
      Text += StringRef(Comma).str() + toString(Ctx, Parameter->Ty);
    Text += Prototype->IsVariadic ? ", ..." : Function.Parameters.empty() ? "void" : "";
  }
  return Text + ")";
}

Expr *Sema::functionName(const Token &Tok) {
  bool IsPretty = Tok.is(tok::kw___PRETTY_FUNCTION__);
  StringRef Text = IsPretty ? "top level" : "";
  if (const FunctionDecl *Current = Function.Declaration)
    Text = IsPretty ? Ctx.copy(StringRef(prettyName(Ctx, *Current))) : Current->name();
  QualType T = Ctx.constantArray(Ctx.charType().with(Const), Text.size() + 1);
  SourceRange Range(Tok.Loc);
  auto *Value = Ctx.expr<StringLiteral>(Range, Tok.Loc, T, Category::LValue, Text,
                                        asg::Encoding::Plain, uint8_t{1});
  return Ctx.expr<PredefinedExpr>(Range, Tok.Loc, T, Category::LValue, Tok.spelling(), Value);
}

void Sema::markUse(Decl &D, SourceLocation Loc) {
  D.IsReferenced = true;
  // A function that only calls itself is not in use.
  if (!IsUnevaluated && isa<VarDecl, FunctionDecl>(D) && &D != Function.Declaration)
    D.First->IsUsed = true;
  if (D.Attrs.empty())
    return;
  if (const Attr *Unavailable = D.attr(AttrKind::Unavailable))
    report(Loc, diag::err_unavailable) << D.Name << !Unavailable->Text.empty() << Unavailable->Text;
  else if (const Attr *Deprecated = D.attr(AttrKind::Deprecated))
    report(Loc, diag::warn_deprecated) << D.Name << !Deprecated->Text.empty() << Deprecated->Text;
}

/// The operand of sizeof or typeof turns out to be evaluated once its type is seen to vary.
void Sema::markEvaluated(Stmt &S) {
  if (auto *Name = dyn_cast<DeclRefExpr>(&S)) {
    Name->IsUnevaluated = false;
    Name->Declaration->First->IsUsed |= isa<VarDecl, FunctionDecl>(Name->Declaration);
  } else if (auto *Member = dyn_cast<MemberExpr>(&S)) {
    Member->IsUnevaluated = false;
  }
  if (!isa<UnaryExprOrTypeTraitExpr>(S))
    forEachChild(S, [&](Stmt &Child) { markEvaluated(Child); });
}

Decl *Sema::undeclaredName(Identifier &Name, SourceLocation Loc, bool IsCalled) {
  if (FunctionDecl *Builtin = findBuiltinFunction(Name, Loc))
    return Builtin;
  for (StringRef Prefix : {"__builtin_", "__sync_", "__atomic_", "__c11_atomic_"})
    if (Name.name().starts_with(Prefix))
      return report(Loc, diag::err_not_supported) << "the builtin '" + Name.name() + "'";

  Decl *Guess = Names.nearest(Name.name(), [&](const Decl &D) {
    return IsCalled ? isa<FunctionDecl>(D) : isa<ValueDecl>(D);
  });
  // Only C89 declares a function by calling it.
  const DiagnosticInfo &Info = !IsCalled || Ctx.Language.SysY ? diag::err_undeclared
                               : Ctx.Language.atLeast(Standard::C99)
                                   ? diag::warn_undeclared_function
                                   : diag::warn_implicit_function;
  if (Guess) {
    report(Loc, Info) << &Name << true << Guess->Name
                      << FixIt::replace(SourceRange(Loc), Guess->name());
    noteDeclared(*Guess);
  } else {
    report(Loc, Info) << &Name << false << "";
  }
  if (&Info == &diag::err_undeclared)
    return nullptr;

  Decl *Hidden = findLinked(Name);
  if (!Hidden)
    Hidden = BlockExterns[&Name] = implicitFunction(Name, Loc, assumedType(Name));
  if (Names.depth() && OpenTags.empty())
    Names.bind(*Hidden);
  return Hidden;
}

Expr *Sema::name(Identifier &Name, SourceLocation Loc, bool IsCalled) {
  Scopes::Binding *Bound = Scopes::ordinary(Name);
  Decl *Found = Bound ? Bound->Declaration : undeclaredName(Name, Loc, IsCalled);
  if (!Found)
    return nullptr;
  auto *D = dyn_cast<ValueDecl>(Found);
  if (!D)
    return report(Loc, diag::err_type_as_value) << &Name;
  // Which of several overloads is meant shows only in the call.
  if (!isOverloaded(*D))
    markUse(*D, Loc);
  else if (!IsCalled)
    return report(Loc, diag::err_not_supported)
           << "naming an overloaded function without calling it";
  if (D->IsInvalid)
    return nullptr;

  QualType T = D->Ty;
  if (const auto *Callee = dyn_cast<FunctionDecl>(D)) {
    if (Callee->Builtin != BuiltinID::None) {
      if (!IsCalled)
        return report(Loc, diag::err_builtin_not_called) << &Name;
      T = Ctx.builtin(BuiltinKind::BuiltinFn);
    } else if (!Callee->HasWrittenPrototype && !Callee->Parameters.empty()) {
      // After an old-style definition Clang sees no prototype, even if one came before.
      T = Ctx.functionWithoutPrototype(Callee->functionType()->Result,
                                       Callee->functionType()->IsNoReturn);
    }
  }
  Category Kind = isa<VarDecl>(D) ? categoryOfObject(T) : Category::PRValue;
  return Ctx.expr<DeclRefExpr>(SourceRange(Loc), Loc, T, Kind, D, IsUnevaluated);
}

Expr *Sema::parentheses(SourceRange Range, Expr *E) {
  return E ? Ctx.expr<ParenExpr>(Range, Range.Begin, E->Ty, E->ValueCategory, E) : nullptr;
}

Expr *Sema::statementExpression(SourceRange Range, CompoundStmt *Body) {
  if (!Body)
    return nullptr;
  const Stmt *Last = Body->Body.empty() ? Body : Body->Body.back();
  while (const auto *Label = dyn_cast<LabelStmt>(Last))
    Last = Label->Body;
  QualType T = isa<Expr>(Last) ? cast<Expr>(Last)->Ty : Ctx.voidType();
  return Ctx.expr<StmtExpr>(Range, Range.Begin, T, Body);
}

Expr *Sema::genericSelection(SourceRange Range, Expr *Controlling,
                             ArrayRef<GenericAssociation> Associations,
                             ArrayRef<SourceLocation> TypeLocs) {
  Controlling = value(Controlling);
  std::optional<unsigned> Match, Default;
  for (auto [Index, Association] : llvm::enumerate(Associations)) {
    QualType T = Association.Ty;
    for (const GenericAssociation &Earlier : Associations.take_front(Index))
      if (T && Earlier.Ty ? areCompatible(Ctx, T, Earlier.Ty) : T == Earlier.Ty)
        return report(TypeLocs[Index], diag::err_generic_duplicate);
    if (T && T->IsVariablyModified)
      return report(TypeLocs[Index], diag::err_generic_variable) << T;
    if (!T)
      Default = Index;
    else if (areCompatible(Ctx, Controlling->Ty, T))
      Match = Index;
  }
  if (!Match && !Default)
    return report(Controlling->Range.Begin, diag::err_generic_no_match)
           << Controlling->Ty << Controlling;
  unsigned Selected = Match ? *Match : *Default;
  const Expr &Result = *Associations[Selected].Value;
  return Ctx.expr<GenericSelectionExpr>(Range, Range.Begin, Result.Ty, Result.ValueCategory,
                                        Controlling, Ctx.copy(Associations), Selected);
}

Expr *Sema::chooseExpression(SourceRange Range, Expr *Condition, Expr *Then, Expr *Else) {
  std::optional<llvm::APSInt> Value = integerConstant(Condition);
  if (!Value || !Then || !Else)
    return nullptr;
  bool IsTrue = !Value->isZero();
  const Expr &Result = IsTrue ? *Then : *Else;
  return Ctx.expr<ChooseExpr>(Range, Range.Begin, Result.Ty, Result.ValueCategory,
                              markConstant(Condition, /*ShowsValue=*/true), Then, Else, IsTrue);
}

Expr *Sema::typesCompatible(SourceRange Range, QualType Left, QualType Right) {
  if (!Left || !Right)
    return nullptr;
  bool Value = areCompatible(Ctx, withoutQualifiers(Ctx, Left), withoutQualifiers(Ctx, Right));
  return Ctx.expr<TypeTraitExpr>(Range, Range.Begin, Ctx.intType(), Left, Right, Value);
}
