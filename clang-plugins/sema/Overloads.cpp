// Functions with Clang's attribute `overloadable`, on which its <tgmath.h> is built. Several may
// share a name, and a call goes to the one whose parameters fit its arguments best.

#include "asg/Evaluate.h"
#include "sema/Sema.h"
#include "sema/TypeRelations.h"

using namespace sysu;

/// The latest declaration of each function in scope that is called \p Name.
static SmallVector<FunctionDecl *> overloadsOf(const Identifier &Name) {
  SmallVector<FunctionDecl *> Functions;
  for (Scopes::Binding *B = Scopes::ordinary(Name); B && isa<FunctionDecl>(B->Declaration);
       B = B->Shadowed)
    if (B->Declaration == B->Declaration->First->Latest)
      Functions.push_back(cast<FunctionDecl>(B->Declaration));
  return Functions;
}

bool Sema::isOverloaded(const Decl &D) {
  return !D.Attrs.empty() && D.attr(AttrKind::Overloadable);
}

Decl *Sema::findSameOverload(const FunctionDecl &New) {
  const auto *Wanted = New.Ty.canonical()->as<FunctionProtoType>();
  for (FunctionDecl *Old : overloadsOf(*New.Name)) {
    const auto *Other = Old->Ty.canonical()->as<FunctionProtoType>();
    if (!Wanted || !Other ||
        (Wanted->Parameters == Other->Parameters && Wanted->IsVariadic == Other->IsVariadic))
      return Old;
  }
  return nullptr;
}

namespace {
/// How well an argument fits a parameter, from best to worst.
enum class Fit : uint8_t { Exact, Promotion, Conversion, Domain, Ellipsis, None };
} // namespace

static Fit fitOf(Context &Ctx, const Expr &Argument, QualType To) {
  QualType From = Argument.Ty->isArray()      ? Ctx.arrayDecayed(Argument.Ty)
                  : Argument.Ty->isFunction() ? Ctx.pointerTo(Argument.Ty)
                                              : valueTypeOf(Argument.Ty);
  if (isSameUnqualifiedType(From, To))
    return Fit::Exact;
  if (isSameUnqualifiedType(promotedArgumentType(Ctx, From), To) ||
      (To->isPointer() && areSimilar(From, To)))
    return Fit::Promotion;
  if (From->isArithmetic() && To->isArithmetic())
    return From->isComplex() == To->isComplex() ? Fit::Conversion : Fit::Domain;
  bool ViaVoid = From->isPointer() && To->isPointer() &&
                 (From->pointee()->isVoid() || To->pointee()->isVoid());
  return ViaVoid || (To->isPointer() && isNullPointerConstant(Ctx, Argument)) ||
                 (From->isPointer() && To->isBool())
             ? Fit::Conversion
             : Fit::None;
}

bool Sema::resolveOverload(DeclRefExpr &Name, ArrayRef<Expr *> Arguments) {
  SmallVector<std::pair<FunctionDecl *, SmallVector<Fit>>> Viable;
  for (FunctionDecl *Candidate : overloadsOf(*Name.Declaration->Name)) {
    const auto *Prototype = Candidate->Ty->as<FunctionProtoType>();
    if (!Prototype || Arguments.size() < Prototype->Parameters.size())
      continue;
    SmallVector<Fit> Fits(Arguments.size(), Prototype->IsVariadic ? Fit::Ellipsis : Fit::None);
    for (auto [Slot, Argument, Parameter] : llvm::zip(Fits, Arguments, Prototype->Parameters))
      Slot = fitOf(Ctx, *Argument, Parameter);
    if (!llvm::is_contained(Fits, Fit::None))
      Viable.emplace_back(Candidate, std::move(Fits));
  }
  for (const auto &Best : Viable) {
    auto IsBeaten = [&](const auto &Other) {
      return &Other == &Best || (Best.second != Other.second &&
                                 std::ranges::equal(Best.second, Other.second, std::less_equal()));
    };
    if (llvm::all_of(Viable, IsBeaten)) {
      Name.Declaration = Best.first;
      Name.Ty = Best.first->Ty;
      markUse(*Best.first, Name.Loc);
      return true;
    }
  }
  report(Name.Loc, diag::err_no_best_overload) << Name.Declaration->Name << !Viable.empty();
  return false;
}
