// What may be assigned, and to what (C17 6.5.16.1). Arguments, results and initialisers follow the
// same rules.

#include "asg/Evaluate.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

static bool differOnlyInSign(QualType A, QualType B) {
  if (A->isCharacter() || B->isCharacter())
    return A->isCharacter() && B->isCharacter();
  // Past the characters, each signed kind comes just before the unsigned one of its rank.
  auto Rank = [](QualType T) { return (static_cast<unsigned>(T->arithmeticKind()) + 1) / 2; };
  return A->isInteger() && B->isInteger() && Rank(A) == Rank(B);
}

/// What is wrong, if anything, with taking a pointer to \p From as a pointer to \p To.
static const DiagnosticInfo *pointerProblem(Context &Ctx, QualType From, QualType To) {
  if (From == To)
    return nullptr;
  bool Discards = From.qualifiers() & ~To.qualifiers() & ~Restrict && !Ctx.Language.SysY;
  const DiagnosticInfo *IfOtherwiseFine = Discards ? &diag::warn_discards_qualifiers : nullptr;
  if (From->isVoid() || To->isVoid())
    return IfOtherwiseFine;

  QualType A = From->Canonical.type(), B = To->Canonical.type();
  if (areCompatible(Ctx, A, B))
    return IfOtherwiseFine;
  if (differOnlyInSign(A, B))
    return Discards ? IfOtherwiseFine : &diag::warn_pointer_sign;
  if (A->isPointer() && areSimilar(A, B))
    return &diag::warn_discards_qualifiers;
  return A->isFunction() && B->isFunction() ? &diag::warn_incompatible_function_pointer
                                            : &diag::warn_incompatible_pointer;
}

/// The member through which \p E can be passed as the transparent union \p To.
static FieldDecl *transparentMember(Context &Ctx, const Expr &E, QualType To) {
  const RecordDecl *Union = To->record();
  if (!Union || !Union->attr(AttrKind::TransparentUnion))
    return nullptr;
  for (FieldDecl *Field : Union->Fields) {
    QualType Pointee = Field->Ty->pointee();
    if (Pointee ? isNullPointerConstant(Ctx, E) ||
                      (E.Ty->isPointer() && !pointerProblem(Ctx, E.Ty->pointee(), Pointee))
                : isSameUnqualifiedType(E.Ty, Field->Ty))
      return Field;
  }
  return nullptr;
}

Expr *Sema::convertForAssignment(Expr *E, QualType To, Assigning Why, SourceLocation Loc) {
  if (!E)
    return nullptr;
  if (To->isPointer() && isNullPointerConstant(Ctx, *E))
    return convert(value(E), To, CastKind::NullToPointer);
  E = value(E);
  QualType From = E->Ty, Plain = To.unqualified();
  if (isSameUnqualifiedType(From, To))
    return convert(E, Plain, CastKind::NoOp);
  if (To->isAtomic()) {
    E = convertForAssignment(E, valueTypeOf(To.canonical()), Why, Loc);
    return E ? convert(E, Plain, CastKind::NonAtomicToAtomic) : nullptr;
  }
  if ((From->isArithmetic() && To->isArithmetic()) || (From->isPointer() && To->isBool()))
    return convertScalar(E, Plain);

  if (FieldDecl *Field = Why == Assigning::Argument ? transparentMember(Ctx, *E, To) : nullptr) {
    Expr *Member = Field->Ty->isScalar() ? convertScalar(E, Field->Ty) : E;
    Expr *List =
        Ctx.expr<InitListExpr>(E->Range, E->Loc, To, Ctx.copy(ArrayRef(Member)), nullptr, Field);
    return Ctx.expr<CompoundLiteralExpr>(E->Range, E->Loc, To, List, /*IsAtFileScope=*/false);
  }

  const DiagnosticInfo *Problem = &diag::err_incompatible_types;
  if (From->isPointer() && To->isPointer())
    Problem = pointerProblem(Ctx, From->pointee(), To->pointee());
  else if ((From->isPointer() && To->isInteger()) || (From->isInteger() && To->isPointer()))
    Problem = &diag::warn_int_conversion;
  if (Problem)
    report(Loc.isValid() ? Loc : E->Range.Begin, *Problem)
        << static_cast<unsigned>(Why) << From << To << E;
  return Problem == &diag::err_incompatible_types ? nullptr : convertScalar(E, Plain);
}

bool Sema::checkModifiable(const Expr &E, SourceLocation Loc) {
  const RecordDecl *Record = E.Ty->record();
  if (!E.isLValue()) {
    report(Loc, diag::err_not_assignable) << &E;
  } else if (E.Ty->isArray()) {
    report(Loc, diag::err_array_not_assignable) << E.Ty << &E;
  } else if (E.Ty.isConst() || (Record && Record->HasConstMember)) {
    report(Loc, diag::err_const_not_assignable) << !E.Ty.isConst() << E.Ty << &E;
    if (const auto *Name = dyn_cast<DeclRefExpr>(E.ignoreParens()))
      noteDeclared(*Name->Declaration);
  } else {
    return requireComplete(E.Ty, Loc, diag::err_incomplete_value);
  }
  return false;
}
