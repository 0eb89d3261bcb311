// Expressions are computed on demand. The part of a guard that is the same in all lanes becomes a
// branch, and the rest a mask.

#include "ExprEmitter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace sysu::nest {

BasicBlock *ExprEmitter::newBlock(const Twine &Name) {
  BasicBlock *Current = Builder.GetInsertBlock();
  return BasicBlock::Create(Builder.getContext(), Name, Current->getParent(),
                            Current->getNextNode());
}

ValueList ExprEmitter::ifThen(Value *Condition, const ValueList &Else,
                              function_ref<ValueList()> Then) {
  if (Condition == Builder.getTrue())
    return Then();
  SaveAndRestore Inside(Here);
  BasicBlock *Skipped = Builder.GetInsertBlock();
  BasicBlock *Join = newBlock("nest.join"), *Taken = newBlock("nest.then");
  Builder.CreateCondBr(Condition, Taken, Join);
  Builder.SetInsertPoint(Taken);
  ValueList Results = Then();
  Taken = Builder.CreateBr(Join)->getParent();
  Builder.SetInsertPoint(Join);
  for (auto [Result, Otherwise] : zip(Results, Else)) {
    PHINode *Phi = Builder.CreatePHI(Result->getType(), 2);
    Phi->addIncoming(Result, Taken);
    Phi->addIncoming(Otherwise, Skipped);
    Result = Phi;
  }
  return Results;
}

static MDNode *loopAttributes(IRBuilder<> &Builder, bool IsFinal) {
  LLVMContext &Context = Builder.getContext();
  auto Enabled = [&](StringRef Name) {
    return MDNode::get(
        Context, {MDString::get(Context, Name), ConstantAsMetadata::get(Builder.getInt32(1))});
  };
  SmallVector<Metadata *> Attributes{nullptr};
  if (DebugLoc Location = Builder.getCurrentDebugLocation())
    Attributes.push_back(Location.getAsMDNode());
  Attributes.push_back(Enabled(DoneAttribute));
  if (IsFinal)
    append_values(Attributes, Enabled("llvm.loop.isvectorized"),
                  MDNode::get(Context, MDString::get(Context, "llvm.loop.unroll.disable")));
  MDNode *ID = MDNode::getDistinct(Context, Attributes);
  ID->replaceOperandWith(0, ID);
  return ID;
}

ValueList ExprEmitter::count(const ValueList &State, Value *Last, unsigned Step, bool IsFinal,
                             function_ref<ValueList(const ValueList &)> Body) {
  DebugLoc Location = Builder.getCurrentDebugLocation();
  BasicBlock *Entry = Builder.GetInsertBlock(), *Header = newBlock("nest.loop");
  Builder.CreateBr(Header);
  Builder.SetInsertPoint(Header);
  ValueList Phis;
  for (Value *Initial : State) {
    PHINode *Phi = Builder.CreatePHI(Initial->getType(), 2);
    Phi->addIncoming(Initial, Entry);
    Phis.push_back(Phi);
  }
  ValueList Next = Body(Phis);
  Builder.SetCurrentDebugLocation(Location);
  Next.front() = Builder.CreateNSWAdd(Next.front(), Builder.getInt64(Step));
  for (auto [Phi, Incoming] : zip(Phis, Next))
    cast<PHINode>(Phi)->addIncoming(Incoming, Builder.GetInsertBlock());
  BasicBlock *Exit = newBlock("nest.exit");
  Builder.CreateCondBr(Builder.CreateICmpSLE(Next.front(), Last), Header, Exit)
      ->setMetadata(LLVMContext::MD_loop, loopAttributes(Builder, IsFinal));
  Builder.SetInsertPoint(Exit);
  return Next;
}

Value *ExprEmitter::conjunction(ArrayRef<const Expr *> Conditions, bool AsVector) {
  Value *All = nullptr;
  for (const Expr *Condition : Conditions)
    if (value(Condition) != Builder.getTrue()) {
      Value *Next = AsVector ? vector(Condition) : value(Condition);
      All = All ? Builder.CreateLogicalAnd(All, Next) : Next;
    }
  return All ? All : Builder.getTrue();
}

ValueList ExprEmitter::ifUniformPart(const Expr *Guard, const ValueList &Else,
                                     function_ref<ValueList()> Then) {
  auto Uniform = filter_to_vector(conjuncts(Guard), [&](const Expr *E) { return !isVarying(E); });
  Value *Holds = conjunction(Uniform, false);
  if (Holds == Builder.getTrue())
    return Then();
  // Where the varying part is false, this part may be poison.
  return ifThen(Builder.CreateFreeze(Holds), Else, [&] {
    for (const Expr *Condition : Uniform)
      Here.Values[Condition] = Builder.getTrue();
    return Then();
  });
}

/// Null if all lanes are active.
Value *ExprEmitter::maskOf(const Expr *Guard) {
  if (!isVarying(Guard))
    return Here.Mask;
  Value *Holds = conjunction(conjuncts(Guard), true);
  return Builder.CreateFreeze(Here.Mask ? Builder.CreateLogicalAnd(Here.Mask, Holds) : Holds);
}

ValueList ExprEmitter::ifAny(const Expr *Guard, const ValueList &Else,
                             function_ref<ValueList()> Then) {
  return ifUniformPart(Guard, Else, [&] {
    return isVarying(Guard) ? ifThen(Builder.CreateOrReduce(maskOf(Guard)), Else, Then) : Then();
  });
}

Value *ExprEmitter::integer(const Poly &P, Type *Ty) {
  auto Number = [&](int64_t Value) {
    return Builder.CreateSExtOrTrunc(Builder.getInt64(Value), Ty);
  };
  Value *Sum = nullptr;
  Poly Variable = P - P.constant();
  for (const Poly::Term &T : Variable.terms()) {
    Value *Product = T.Coefficient == 1 ? nullptr : Number(T.Coefficient);
    for (Var V : reverse(ArrayRef(T.Factors).take_front(degree(T.Factors)))) {
      Value *Factor = Builder.CreateSExtOrTrunc(Here.Integers.lookup(V), Ty);
      Product = Product ? Builder.CreateMul(Factor, Product) : Factor;
    }
    Sum = Sum ? Builder.CreateAdd(Sum, Product) : Product;
  }
  return !Sum           ? Number(P.constant())
         : P.constant() ? Builder.CreateAdd(Sum, Number(P.constant()))
                        : Sum;
}

Value *ExprEmitter::floorDivide(Value *Dividend, int64_t Divisor) {
  if (isPowerOf2_64(Divisor))
    return Divisor == 1 ? Dividend : Builder.CreateAShr(Dividend, Log2_64(Divisor));
  Value *Sign = Builder.CreateAShr(Dividend, 63);
  return Builder.CreateXor(
      Builder.CreateUDiv(Builder.CreateXor(Dividend, Sign), Builder.getInt64(Divisor)), Sign);
}

Value *ExprEmitter::splat(Value *V) { return Builder.CreateVectorSplat(Here.Lanes, V); }

Value *ExprEmitter::lanewise(const Poly &P, Type *Ty) {
  if (!P.uses(Here.LaneCounter) || !Here.LaneCounter)
    return integer(P, Ty);
  Value *Lanes = Builder.CreateStepVector(FixedVectorType::get(Ty, Here.Lanes));
  Value *Ahead = Builder.CreateMul(Lanes, splat(integer(P.stride(Here.LaneCounter), Ty)));
  return Builder.CreateAdd(splat(integer(P, Ty)), Ahead);
}

Value *ExprEmitter::operation(const Expr *Model, ArrayRef<Value *> Operands) {
  IRBuilderBase::FastMathFlagGuard Restore(Builder);
  Builder.setFastMathFlags(Model->Flags);
  Type *Ty = Model->Ty;
  if (auto *Vector = dyn_cast<VectorType>(Operands.front()->getType()))
    Ty = VectorType::get(Ty, Vector);
  if (Instruction::isCast(Model->Opcode))
    return Builder.CreateCast(Instruction::CastOps(Model->Opcode), Operands[0], Ty);
  switch (Model->Opcode) {
  case Instruction::Select:
    return Builder.CreateSelect(Operands[0], Operands[1], Operands[2]);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Builder.CreateCmp(CmpInst::Predicate(Model->Detail), Operands[0], Operands[1]);
  case Instruction::Freeze:
    return Builder.CreateFreeze(Operands[0]);
  case Instruction::GetElementPtr:
    return Builder.CreatePtrAdd(Operands[0], Operands[1]);
  case Instruction::Call:
    return Builder.CreateIntrinsic(Model->Detail, {Ty}, Operands);
  default:
    return Builder.CreateNAryOp(Model->Opcode, Operands);
  }
}

Value *ExprEmitter::compute(const Expr *E) {
  switch (E->Form) {
  case Expr::Invariant:
    return E->Leaf;
  case Expr::Index:
    return lanewise(E->Polynomial, E->Ty);
  case Expr::Test:
    return Builder.CreateIsNotNeg(lanewise(E->Polynomial, Builder.getInt64Ty()));
  case Expr::All:
    return conjunction(E->Operands, isVarying(E));
  case Expr::Not:
    return Builder.CreateNot(value(E->Operands[0]));
  case Expr::Read:
    return load(E->Operands[0], E->Operands[1]);
  case Expr::Operation: {
    ValueList Operands;
    for (const Expr *Operand : E->Operands) {
      bool IsFlag = E->is(Instruction::Call) && Operand->Ty != E->Ty;
      Operands.push_back(isVarying(E) && !IsFlag ? vector(Operand) : value(Operand));
    }
    if (E->mayTrap() && isVarying(E) && Here.Mask)
      Operands[1] =
          Builder.CreateSelect(Here.Mask, Operands[1], ConstantInt::get(Operands[1]->getType(), 1));
    return operation(E, Operands);
  }
  case Expr::Temporary:
  case Expr::Buffer:
  case Expr::Place:
    break;
  }
  llvm_unreachable("a temporary or a buffer is used before it is defined");
}

Value *ExprEmitter::value(const Expr *E) {
  if (Value *Known = Here.Values.lookup(E))
    return Known;
  DebugLoc Around = Builder.getCurrentDebugLocation();
  if (E->Location)
    Builder.SetCurrentDebugLocation(E->Location);
  Value *Computed = compute(E);
  Builder.SetCurrentDebugLocation(Around);
  return Here.Values[E] = Computed;
}

Value *ExprEmitter::vector(const Expr *E) {
  Value *V = value(E);
  if (isVarying(E))
    return V;
  Value *&Splat = Here.Splats[E];
  return Splat ? Splat : Splat = splat(V);
}

/// The lowest address of the lanes if they are side by side, and otherwise each lane's own.
Value *ExprEmitter::address(const Expr *Place, int Direction) {
  Poly Offset = Place->Polynomial;
  if (Direction < 0)
    Offset = Offset - N.sizeOf(Place->Ty) * (Here.Lanes - 1);
  // The constant comes last, so that neighbouring places share the rest.
  Poly Variable = Offset - Offset.constant();
  Type *Wide = Builder.getInt64Ty();
  Value *Address = value(Place->Operands[0]);
  if (Variable != 0)
    Address = Builder.CreatePtrAdd(Address,
                                   Direction ? integer(Variable, Wide) : lanewise(Variable, Wide));
  return Offset.constant() ? Builder.CreatePtrAdd(Address, Builder.getInt64(Offset.constant()))
                           : Address;
}

Value *ExprEmitter::loadVector(const Expr *Place, Value *Mask) {
  int Direction = directionOf(N, Place, Here.LaneCounter, Here.Varying);
  auto *Ty = FixedVectorType::get(Place->Ty, Here.Lanes);
  // Idle lanes hold zero, since what a register happened to hold might be slow to compute with.
  Value *Address = address(Place, Direction), *Zero = Constant::getNullValue(Ty);
  if (!Direction)
    return Builder.CreateMaskedGather(Ty, Address, Place->Alignment, Mask, Zero);
  auto InMemoryOrder = [&](Value *V) { return Direction < 0 ? Builder.CreateVectorReverse(V) : V; };
  if (Mask)
    return InMemoryOrder(
        Builder.CreateMaskedLoad(Ty, Address, Place->Alignment, InMemoryOrder(Mask), Zero));
  return InMemoryOrder(Builder.CreateAlignedLoad(Ty, Address, Place->Alignment));
}

/// Before AVX-512 one takes as long as a mispredicted branch on some processors, whatever its mask.
static bool hasSlowMaskedStores(const Function &F) {
  return F.getParent()->getTargetTriple().isX86() &&
         !F.getFnAttribute("target-features").getValueAsString().contains("+avx512f");
}

void ExprEmitter::storeVector(const Expr *Place, Value *Stored, Value *Mask) {
  int Direction = directionOf(N, Place, Here.LaneCounter, Here.Varying);
  Value *Address = address(Place, Direction);
  auto InMemoryOrder = [&](Value *V) { return Direction < 0 ? Builder.CreateVectorReverse(V) : V; };
  if (!Direction)
    Builder.CreateMaskedScatter(Stored, isVarying(Place) ? Address : splat(Address),
                                Place->Alignment, Mask);
  else if (Mask) {
    auto Store = [&] {
      Value *Elements = InMemoryOrder(Stored);
      Builder.CreateMaskedStore(Elements, Address, Place->Alignment, InMemoryOrder(Mask));
      return ValueList();
    };
    if (hasSlowMaskedStores(*Builder.GetInsertBlock()->getParent()))
      ifThen(Builder.CreateOrReduce(Builder.CreateFreeze(Mask)), {}, Store);
    else
      Store();
  } else
    Builder.CreateAlignedStore(InMemoryOrder(Stored), Address, Place->Alignment);
}

Value *ExprEmitter::load(const Expr *Place, const Expr *Guard) {
  if (isVarying(Place)) {
    Value *Zero = Constant::getNullValue(FixedVectorType::get(Place->Ty, Here.Lanes));
    return ifUniformPart(Guard, {Zero},
                         [&] { return ValueList{loadVector(Place, maskOf(Guard))}; })[0];
  }
  Value *Loaded = ifAny(Guard, {Constant::getNullValue(Place->Ty)}, [&] {
    return ValueList{Builder.CreateAlignedLoad(Place->Ty, address(Place, 0), Place->Alignment)};
  })[0];
  return isVarying(Guard) ? splat(Loaded) : Loaded;
}

void ExprEmitter::access(const Access &A) {
  if (A.Place->Location)
    Builder.SetCurrentDebugLocation(A.Place->Location);
  if (!A.IsStore) {
    Value *Loaded = load(A.Place, A.Guard);
    Here.Values[A.Value] = Loaded;
    return;
  }
  Value *Stored = Here.Lanes > 1 ? vector(A.Value) : value(A.Value);
  ifUniformPart(A.Guard, {}, [&] {
    if (Here.Lanes > 1)
      storeVector(A.Place, Stored, maskOf(A.Guard));
    else
      Builder.CreateAlignedStore(Stored, address(A.Place, 0), A.Place->Alignment);
    return ValueList();
  });
}

} // namespace sysu::nest
