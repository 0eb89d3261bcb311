// Library functions whose calls become something else: LLVM intrinsics, and SysY's timers.

#include "basic/SourceManager.h"
#include "irgen/FunctionLowering.h"

#include "llvm/ADT/StringSwitch.h"

namespace sysu::irgen {

namespace intrinsic = llvm::Intrinsic;

/// The functions of <math.h> that never set errno, by their names for double.
static intrinsic::ID exactMath(StringRef Name, size_t Arguments) {
  llvm::StringSwitch<intrinsic::ID> Match(Name);
  if (Arguments == 1)
    Match.Case("fabs", intrinsic::fabs)
        .Case("floor", intrinsic::floor)
        .Case("ceil", intrinsic::ceil)
        .Case("trunc", intrinsic::trunc)
        .Case("round", intrinsic::round)
        .Case("rint", intrinsic::rint)
        .Case("nearbyint", intrinsic::nearbyint);
  else if (Arguments == 2)
    Match.Case("copysign", intrinsic::copysign)
        .Case("fmin", intrinsic::minnum)
        .Case("fmax", intrinsic::maxnum);
  else if (Arguments == 3)
    Match.Case("fma", intrinsic::fma);
  return Match.Default(intrinsic::not_intrinsic);
}

/// Takes the `f` or `l` off the name of a function for float or long double.
static bool consumeSuffix(StringRef &Name, QualType Real) {
  BuiltinKind Kind = Real->builtinKind();
  return Kind == BuiltinKind::Double || (Kind == BuiltinKind::Float && Name.consume_back("f")) ||
         (Kind == BuiltinKind::LongDouble && Name.consume_back("l"));
}

Value *FunctionLowering::mathIntrinsic(StringRef Name, QualType Result,
                                       ArrayRef<TypedValue> Arguments) {
  TypedValue First = Arguments.front();
  if (!consumeSuffix(Name, partOf(First.Ty)))
    return nullptr;
  if (First.Ty->isComplex()) {
    if (Name == "conj" && isSameUnqualifiedType(Result, First.Ty))
      return conjugate(First);
    bool IsPart =
        (Name == "creal" || Name == "cimag") && isSameUnqualifiedType(Result, partOf(First.Ty));
    return IsPart ? B.part(First.V, Name == "cimag") : nullptr;
  }
  intrinsic::ID ID = exactMath(Name, Arguments.size());
  if (Name == "sqrt" && Arguments.size() == 1 && Unit.Language.FastMath)
    ID = intrinsic::sqrt;
  if (!ID ||
      !llvm::all_of(Arguments, [&](TypedValue A) { return isSameUnqualifiedType(A.Ty, Result); }))
    return nullptr;
  return B.CreateIntrinsic(ID, {First.V->getType()},
                           llvm::map_to_vector(Arguments, [](TypedValue A) { return A.V; }));
}

Value *FunctionLowering::memoryIntrinsic(StringRef Name, ArrayRef<TypedValue> Arguments) {
  if (Arguments.size() == 1 && Name == "alloca" && Arguments[0].V->getType()->isIntegerTy())
    return dynamicAlloca(asIndex(Arguments[0]), Align(16));
  if (Arguments.size() != 3 || !Arguments[0].Ty->isPointer() ||
      !Arguments[2].V->getType()->isIntegerTy(64))
    return nullptr;
  Value *To = Arguments[0].V, *From = Arguments[1].V, *Size = Arguments[2].V;
  if (Name == "memset" && From->getType()->isIntegerTy(32))
    B.CreateMemSet(To, B.CreateTrunc(From, B.getInt8Ty()), Size, Align());
  else if (Name == "memcpy" && From->getType()->isPointerTy())
    B.CreateMemCpy(To, Align(), From, Align(), Size);
  else if (Name == "memmove" && From->getType()->isPointerTy())
    B.CreateMemMove(To, Align(), From, Align(), Size);
  else
    return nullptr;
  return To;
}

/// The result of the call, if \p Callee is the library's and has an intrinsic of its type; or null.
Value *FunctionLowering::libraryIntrinsic(const FunctionDecl &Callee,
                                          ArrayRef<TypedValue> Arguments) {
  StringRef Name = Callee.name();
  if (Callee.Builtin != BuiltinID::None)
    Name = infoOf(Callee.Builtin).libraryName();
  else if (!Unit.Options.AssumeLibrary || Unit.Language.SysY || Unit.definitionOf(Callee) ||
           findAttr(Callee, AttrKind::AsmLabel))
    return nullptr;
  if (Arguments.empty())
    return nullptr;

  QualType Result = Callee.functionType()->Result;
  if (Result->isPointer())
    return memoryIntrinsic(Name, Arguments);
  if (!Result->isInteger())
    return mathIntrinsic(Name, Result, Arguments);
  if (Arguments.size() == 1 && llvm::is_contained({"abs", "labs", "llabs"}, Name) &&
      isSameUnqualifiedType(Result, Arguments[0].Ty) && Result->isSignedInteger())
    return B.CreateBinaryIntrinsic(intrinsic::abs, Arguments[0].V,
                                   B.getInt1(overflowIsUndefined(Result)));
  return nullptr;
}

bool FunctionLowering::isSysYTimer(const FunctionDecl &Callee) {
  return Unit.Language.SysY && (Callee.name() == "starttime" || Callee.name() == "stoptime") &&
         !Unit.definitionOf(Callee);
}

Value *FunctionLowering::callSysYTimer(const FunctionDecl &Callee, SourceLocation Loc) {
  TypedValue Line{B.getInt32(Graph.Sources.presumed(Loc).Line), Graph.intType()};
  return callLibrary(("_sysy_" + Callee.name()).str(), Callee.functionType()->Result, Line);
}

} // namespace sysu::irgen
