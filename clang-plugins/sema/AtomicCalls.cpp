// The `__sync_`, `__atomic_` and `__c11_atomic_` builtins, whose types follow their first argument.

#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

static bool isIntegerOrPointer(QualType T) { return T->isInteger() || T->isPointer(); }

Expr *Sema::syncCall(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments) {
  using enum BuiltinID;
  BuiltinID ID = Call.builtin();
  bool Swaps = ID == SyncBoolCompareAndSwap || ID == SyncValCompareAndSwap;
  size_t Values = ID == SyncLockRelease ? 0 : Swaps ? 2 : 1;
  if (!checkArgumentCount(Call, 1 + Values, /*IsVariadic=*/true))
    return nullptr;
  Expr *Pointer = Arguments[0] = value(Arguments[0]);
  QualType Object = Pointer->Ty->pointee();
  if (!Object || !isIntegerOrPointer(Object) || Object.isConst())
    return report(Pointer->Range.Begin, diag::err_builtin_argument)
           << "a pointer to a writable integer or pointer" << Pointer->Ty << Pointer;
  for (Expr *&Argument : Arguments.slice(1, Values))
    if (!(Argument = convertForAssignment(Argument, Object.unqualified(), Assigning::Argument)))
      return nullptr;

  auto ResultFor = [&](QualType T) {
    return ID == SyncLockRelease          ? Ctx.voidType()
           : ID == SyncBoolCompareAndSwap ? Ctx.builtin(BuiltinKind::Bool)
                                          : T;
  };
  // The tree names the function for the object's size, which is declared on an integer that large.
  uint64_t Size = Ctx.sizeOf(Object);
  QualType Word = Size == 1   ? Ctx.charType()
                  : Size == 8 ? Ctx.builtin(BuiltinKind::LongLong)
                              : Ctx.integerOfWidth(8 * Size, /*IsSigned=*/true);
  Identifier *Name = Ctx.Identifiers.get((infoOf(ID).Name + ("_" + llvm::Twine(Size))).str());
  FunctionDecl *Sized = findBuiltinFunction(*Name, Call.Loc);
  SmallVector<QualType> Parameters(1 + Values, Word);
  Parameters[0] = Ctx.pointerTo(Word.with(Volatile));
  Sized->Ty = Ctx.function(ResultFor(Word), Parameters, /*IsVariadic=*/true);

  auto &Callee = cast<DeclRefExpr>(*Call.Callee->ignoreParens());
  Callee.Declaration = Sized;
  Call.Callee = Ctx.implicitCast(&Callee, Ctx.pointerTo(Sized->Ty), CastKind::BuiltinFnToFnPtr);
  Call.Ty = ResultFor(Object.unqualified());
  return &Call;
}

/// What the object of the operation \p Name must be, if \p Object is not.
static const char *objectProblem(StringRef Name, QualType Object) {
  if (!Object || Object->isIncomplete() || Object->isFunction() || Object->IsVariablyModified)
    return "a pointer to an object of a fixed size";
  if (Name.starts_with("__c11") != Object->isAtomic())
    return Object->isAtomic() ? "a pointer to an object that is not '_Atomic'"
                              : "a pointer to an '_Atomic' object";
  if (Object.isConst() && !Name.contains("load"))
    return "a pointer to a writable object";
  QualType Value = valueTypeOf(Object);
  bool IsAdditive = Name.contains("add") || Name.contains("sub");
  if (Name.contains("fetch") && !IsAdditive)
    return Value->isInteger() ? nullptr : "a pointer to an integer";
  if ((IsAdditive || Name.ends_with("_n")) && !isIntegerOrPointer(Value) &&
      !Value->isRealFloating())
    return "a pointer to a number or a pointer";
  return nullptr;
}

Expr *Sema::atomicCall(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments) {
  BuiltinID ID = Call.builtin();
  auto [ResultForm, Form] = StringRef(infoOf(ID).Signature).split(' ');
  if (!checkArgumentCount(Call, Form.size(), /*IsVariadic=*/false))
    return nullptr;
  Expr *&Pointer = Arguments[0];
  Pointer = value(Pointer);
  if (Pointer->Ty->isPointer() &&
      (ID == BuiltinID::AtomicTestAndSet || ID == BuiltinID::AtomicClear))
    Pointer =
        convert(Pointer, Ctx.pointerTo(Ctx.charType().with(Pointer->Ty->pointee().qualifiers())),
                CastKind::BitCast);
  if (const char *Wanted = objectProblem(infoOf(ID).Name, Pointer->Ty->pointee()))
    return report(Pointer->Range.Begin, diag::err_builtin_argument)
           << Wanted << Pointer->Ty << Pointer;

  QualType Value = valueTypeOf(Pointer->Ty->pointee()), Bool = Ctx.builtin(BuiltinKind::Bool);
  for (auto [Letter, Argument] : llvm::drop_begin(llvm::zip_equal(Form, Arguments))) {
    QualType Wanted = Letter == 'o'                         ? Ctx.intType()
                      : Letter == 'b'                       ? Bool
                      : Letter == 'p'                       ? Ctx.pointerTo(Value)
                      : Letter == 'd' && Value->isPointer() ? Ctx.pointerDifferenceType()
                                                            : Value;
    if (!(Argument = convertForAssignment(Argument, Wanted, Assigning::Argument)))
      return nullptr;
  }
  QualType Result = ResultForm == "void" ? Ctx.voidType() : ResultForm == "bool" ? Bool : Value;
  return Ctx.expr<AtomicExpr>(Call.Range, Call.Loc, Result, ID, Call.Arguments);
}
