// Function calls (C17 6.5.2.2).

#include "sema/Analyses.h"
#include "sema/Sema.h"

using namespace sysu;

bool Sema::checkArgumentCount(const CallExpr &Call, size_t Least, bool IsVariadic) {
  size_t Given = Call.Arguments.size();
  if (Given == Least || (Given > Least && IsVariadic))
    return true;
  SourceLocation Loc = Given < Least ? Call.Range.End : Call.Arguments[Least]->Range.Begin;
  report(Loc, diag::err_argument_count)
      << (Given > Least) << IsVariadic << Least << Given << Call.Callee;
  if (const FunctionDecl *Callee = Call.directCallee())
    noteDeclared(*Callee);
  return false;
}

/// \p T with `[*]` for each variable bound: the callee's bounds mean nothing to its caller.
static QualType withoutVariableBounds(Context &Ctx, QualType T) {
  if (!T->IsVariablyModified)
    return T;
  if (T->isPointer())
    return Ctx.pointerTo(withoutVariableBounds(Ctx, T->pointee())).with(T.qualifiers());
  if (!T->isArray())
    return T;
  QualType Element = withoutVariableBounds(Ctx, Ctx.elementOf(T));
  return T->isVariableArray() ? Ctx.variableArray(Element, nullptr, {.IsStar = true})
                              : Ctx.withElement(*T->as<ArrayType>(), Element);
}

bool Sema::convertArguments(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments,
                            const FunctionType &Type) {
  const FunctionDecl *Callee = Call.directCallee();
  const auto *Prototype = dyn_cast<FunctionProtoType>(&Type);
  if (Prototype && !checkArgumentCount(Call, Prototype->Parameters.size(), Prototype->IsVariadic))
    return false;
  // An old-style definition has no prototype to check against, but it does say the types.
  if (!Prototype && Callee) {
    Prototype = Callee->Ty->as<FunctionProtoType>();
    if (Prototype && Prototype->Parameters.size() != Arguments.size())
      report(Call.Range.End, diag::warn_argument_count)
          << Callee->Name << Prototype->Parameters.size();
  }
  bool DropsQualifiers =
      Callee && Prototype == &Type && isa<DeclRefExpr>(Call.Callee->ignoreParensAndImplicit());

  bool AreValid = true;
  for (auto [Index, Argument] : llvm::enumerate(Arguments)) {
    bool IsDeclared = Prototype && Index < Prototype->Parameters.size();
    if (!IsDeclared)
      Argument = promoteArgument(Argument);
    QualType T = IsDeclared ? Prototype->Parameters[Index] : Argument->Ty;
    if (!requireComplete(T, Argument->Range.Begin, diag::err_incomplete_argument))
      return false;
    if (IsDeclared)
      Argument = convertForAssignment(
          Argument, withoutVariableBounds(Ctx, DropsQualifiers ? T.unqualified() : T),
          Assigning::Argument);
    AreValid &= Argument != nullptr;
  }
  if (AreValid && Prototype && Prototype->IsVariadic)
    checkFormatString(*this, Call, *Prototype);
  return AreValid;
}

Expr *Sema::call(Expr *Callee, llvm::MutableArrayRef<Expr *> Written, SourceLocation RightParen) {
  if (!Callee || llvm::is_contained(Written, nullptr))
    return nullptr;
  if (auto *Name = dyn_cast<DeclRefExpr>(Callee);
      Name && isOverloaded(*Name->Declaration) && !resolveOverload(*Name, Written))
    return nullptr;
  llvm::MutableArrayRef<Expr *> Arguments = Ctx.copy(ArrayRef<Expr *>(Written));
  auto *Call = Ctx.expr<CallExpr>({Callee->Range.Begin, RightParen}, Callee->Range.Begin,
                                  QualType(), Callee, ArrayRef<Expr *>(Arguments));
  if (Callee->Ty->builtinKind() == BuiltinKind::BuiltinFn)
    return builtinCall(*Call, Arguments);

  Call->Callee = value(Callee);
  QualType Pointee = Call->Callee->Ty->pointee();
  if (!Pointee || !Pointee->isFunction())
    return report(Callee->Range.End, diag::err_not_callable) << Callee->Ty << Callee;
  const FunctionType &Type = *Pointee->as<FunctionType>();
  Call->Ty = Type.Result.unqualified();
  if (!Call->Ty->isVoid() && !requireComplete(Call->Ty, Call->Loc, diag::err_incomplete_result))
    return nullptr;
  return convertArguments(*Call, Arguments, Type) ? Call : nullptr;
}
