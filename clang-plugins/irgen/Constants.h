// Static initialisers as LLVM constants.
//
// A constant has its C type's LLVM type where it can. Where it cannot (unions, bit-fields, flexible
// arrays) or should not (long runs of zeros), it is a packed structure with the same bytes.

#pragma once

#include "asg/Evaluate.h"
#include "irgen/Values.h"

namespace sysu::irgen {

class FunctionLowering;
class ModuleLowering;

class ConstantLowering {
public:
  /// \p Owner is the function whose labels may be named.
  explicit ConstantLowering(ModuleLowering &Unit, FunctionLowering *Owner = nullptr)
      : Unit(Unit), Owner(Owner) {}

  /// An object of type \p T as it lies in memory. Reports an error if \p Init is not constant.
  Constant *object(const Expr &Init, QualType T);
  Constant *zero(QualType T) const;
  /// The value of a scalar.
  Constant *scalar(const asg::Value &V, QualType T);

private:
  Constant *address(const asg::Address &At);
  Constant *aggregate(const Expr &Init, QualType T);
  Constant *string(const StringLiteral &Literal, QualType T) const;
  Constant *array(ArrayRef<Expr *> Inits, QualType T);
  Constant *record(const InitListExpr &List, const RecordDecl &Record);
  llvm::APInt bitField(const Expr &Init, const FieldDecl &Field);
  const InitListExpr &updated(const Expr &Base, const InitListExpr &Update);
  SmallVector<Expr *> partsOf(const Expr &Aggregate, const InitListExpr &Shape);

  ModuleLowering &Unit;
  FunctionLowering *Owner;
};

/// Calls \p Visit with each field that \p List initialises, and its initialiser.
void forEachField(const InitListExpr &List,
                  llvm::function_ref<void(const FieldDecl &, const Expr &)> Visit);

} // namespace sysu::irgen
