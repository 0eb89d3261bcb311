// Calls of the builtins whose arguments have rules of their own, and variable arguments.

#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

Expr *Sema::vaList(Expr *E) {
  QualType List = Ctx.vaListType();
  if (List->isArray()) {
    E = value(E);
    if (isSameUnqualifiedType(E->Ty, Ctx.arrayDecayed(List)))
      return E;
  } else if (E->isLValue() && isSameType(E->Ty, List)) {
    return E;
  }
  return report(E->Range.Begin, diag::err_builtin_argument) << "a 'va_list'" << E->Ty << E;
}

Expr *Sema::vaArg(SourceRange Range, Expr *List, QualType T, SourceLocation TypeLoc) {
  if (!List || !T || !(List = vaList(List)) ||
      !requireComplete(T, TypeLoc, diag::err_incomplete_value))
    return nullptr;
  if (T->isArray() || T->isFunction())
    return report(TypeLoc, diag::err_builtin_argument) << "a type that can be passed" << T;
  if (QualType Promoted = promotedArgumentType(Ctx, T); Ctx.sizeOf(Promoted) != Ctx.sizeOf(T))
    report(TypeLoc, diag::warn_va_arg_promoted) << T << Promoted;
  return Ctx.expr<VAArgExpr>(Range, Range.Begin, T.unqualified(), List);
}

namespace {

/// Checks and converts the arguments of one call.
struct ArgumentChecker {
  Sema &S;
  llvm::MutableArrayRef<Expr *> Arguments;

  /// Takes the value of argument \p Index, which must be \p Wanted.
  bool require(size_t Index, const char *Wanted, auto IsRight) const {
    Expr *E = Arguments[Index] = S.value(Arguments[Index]);
    if (!IsRight(E->Ty))
      S.report(E->Range.Begin, diag::err_builtin_argument) << Wanted << E->Ty << E;
    return IsRight(E->Ty);
  }
  bool floating(size_t Index) const {
    return require(Index, "a floating-point value", [](QualType T) { return T->isRealFloating(); });
  }
  bool integer(size_t Index) const {
    return require(Index, "an integer", [](QualType T) { return T->isInteger(); });
  }

  /// Those from \p First on must be constants up to \p Largest.
  bool constants(size_t First, uint64_t Largest) const {
    return llvm::all_of(Arguments.drop_front(First), [&](Expr *&E) {
      std::optional<llvm::APSInt> Value = S.integerConstant(E);
      if (Value && Value->ugt(Largest))
        S.report(E->Range.Begin, diag::err_builtin_argument_range) << Largest << E;
      return Value && Value->ule(Largest);
    });
  }

  bool comparison() const {
    QualType Common = S.balance(Arguments[0], Arguments[1]);
    return floating(0) && (Common || floating(1));
  }

  bool overflow() const {
    return integer(0) && integer(1) &&
           require(2, "a pointer to a writable integer", [](QualType T) {
             return T->isPointer() && T->pointee()->isInteger() && !T->pointee().isConst();
           });
  }

  bool classification() const {
    for (Expr *&Result : Arguments.drop_back())
      if (!(Result = S.convertForAssignment(Result, S.Ctx.intType(), Assigning::Argument)))
        return false;
    return floating(Arguments.size() - 1);
  }
};

} // namespace

Expr *Sema::builtinCall(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments) {
  const FunctionDecl &Callee = *Call.directCallee();
  if (infoOf(Callee.Builtin).Kind == BuiltinInfo::Atomic)
    return atomicCall(Call, Arguments);
  if (infoOf(Callee.Builtin).Kind == BuiltinInfo::Sync)
    return syncCall(Call, Arguments);
  Call.Callee = Ctx.implicitCast(Call.Callee, Ctx.pointerTo(Callee.Ty), CastKind::BuiltinFnToFnPtr);
  Call.Ty = Callee.functionType()->Result;

  ArgumentChecker Check{*this, Arguments};
  auto Takes = [&](size_t Count) { return checkArgumentCount(Call, Count, /*IsVariadic=*/false); };
  auto AsDeclared = [&] { return convertArguments(Call, Arguments, *Callee.functionType()); };
  auto IsList = [&](size_t Index) {
    return (Arguments[Index] = vaList(Arguments[Index])) != nullptr;
  };
  auto IsValid = [&] {
    using enum BuiltinID;
    switch (Callee.Builtin) {
    case VaStart: {
      const FunctionDecl *Caller = Function.Declaration;
      const auto *Prototype = Caller ? Caller->Ty->as<FunctionProtoType>() : nullptr;
      if (Prototype && Prototype->IsVariadic)
        return Takes(2) && IsList(0);
      report(Call.Loc, diag::err_va_start_outside_variadic);
      return false;
    }
    case VaEnd:
      return Takes(1) && IsList(0);
    case VaCopy:
      return Takes(2) && IsList(0) && IsList(1);
    case ConstantP:
      return Takes(1) && (Arguments[0] = value(Arguments[0]));
    case ClassifyType:
      return Takes(1);
    case Isnan:
    case Isinf:
    case IsinfSign:
    case Isfinite:
    case Isnormal:
    case Signbit:
      return Takes(1) && Check.floating(0);
    case Fpclassify:
      return Takes(6) && Check.classification();
    case Isgreater:
    case Isgreaterequal:
    case Isless:
    case Islessequal:
    case Islessgreater:
    case Isunordered:
      return Takes(2) && Check.comparison();
    case AddOverflow:
    case SubOverflow:
    case MulOverflow:
      return Takes(3) && Check.overflow();
    case Complex:
      if (!Takes(2) || !Check.floating(0))
        return false;
      Call.Ty = Ctx.complexOf(Arguments[0]->Ty);
      return Check.require(1, "the type of the real part",
                           [&](QualType T) { return isSameType(T, Arguments[0]->Ty); });
    case Prefetch:
      return AsDeclared() && (Arguments.size() <= 3 || Takes(3)) && Check.constants(1, 3);
    case ObjectSize:
    case DynamicObjectSize:
      return AsDeclared() && Check.constants(1, 3);
    case FrameAddress:
    case ReturnAddress:
      return AsDeclared() && Check.constants(0, 0xFFFF);
    case AllocaWithAlign:
      return AsDeclared() && Check.constants(1, INT32_MAX);
    default:
      return AsDeclared();
    }
  };
  return IsValid() ? &Call : nullptr;
}
