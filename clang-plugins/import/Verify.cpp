#include "import/Verify.h"

#include "asg/Evaluate.h"
#include "asg/Walk.h"
#include "basic/Limits.h"
#include "sema/TypeRelations.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::import;

/// Whether a machine holds the two in the same way.
static bool areAlike(const Context &Graph, QualType A, QualType B) {
  if (isSameUnqualifiedType(A, B))
    return true;
  if (A->isInteger() && B->isInteger())
    return Graph.widthOf(A) == Graph.widthOf(B);
  if (A->isArray() && B->isArray())
    return areAlike(Graph, Graph.elementOf(A), Graph.elementOf(B));
  return (A->isPointer() && B->isPointer()) || (A->isFunction() && B->isFunction());
}

static bool isValue(const Expr &E) { return !E.isObject(); }
static bool isScalarValue(const Expr *E) { return !E || (isValue(*E) && E->Ty->isScalar()); }

bool sysu::import::isValueOf(const Context &Graph, const Expr &E, QualType T) {
  return isValue(E) && areAlike(Graph, valueTypeOf(E.Ty), valueTypeOf(T));
}

static bool initialises(const Context &Graph, const Expr &Init, QualType T) {
  if (!T->isArray())
    return isValueOf(Graph, Init, T);
  bool Fits = T->isIncomplete() || Graph.sizeOf(Init.Ty) <= Graph.sizeOf(T);
  return Fits && areAlike(Graph, Init.Ty, T);
}

QualType sysu::import::typeWhoseSizeIsNeeded(const Expr &E) {
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E))
    return Size->Which == Trait::SizeOf || !Size->OperandType->isArray() ? Size->OperandType
                                                                         : QualType();
  if (isa<ArraySubscriptExpr, CompoundLiteralExpr>(E))
    return E.Ty;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E); Unary && isIncrementOrDecrement(Unary->Op))
    return E.Ty->pointee();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E);
      Binary && (Binary->Op == BinaryOp::Add || Binary->Op == BinaryOp::Sub))
    return (Binary->Left->Ty->isPointer() ? Binary->Left : Binary->Right)->Ty->pointee();
  if (isa<CompoundAssignOperator>(E))
    return E.Ty->pointee();
  return isValue(E) && !E.Ty->isArray() ? E.Ty : QualType();
}

const Expr *sysu::import::resultOf(const CompoundStmt &Body) {
  const Stmt *Last = Body.Body.empty() ? nullptr : Body.Body.back();
  while (const auto *Labelled = llvm::dyn_cast_if_present<LabelStmt>(Last))
    Last = Labelled->Body;
  return llvm::dyn_cast_if_present<Expr>(Last);
}

QualType InitialisedTypes::next() {
  uint64_t Place = Index++;
  if (const auto *Array = List.Ty->as<ConstantArrayType>(); Array && Place >= Array->Size)
    return {};
  if (List.Ty->isArray())
    return Graph.elementOf(List.Ty);
  const RecordDecl *Record = List.Ty->record();
  if (!Record || Record->IsUnion)
    return Place ? QualType() : List.UnionField ? List.UnionField->Ty : List.Ty;
  while (Place < Record->Fields.size() && Record->Fields[Place]->isUnnamedBitField())
    Place = Index++;
  return Place < Record->Fields.size() ? Record->Fields[Place]->Ty : QualType();
}

/// One letter for each class of type that conversions tell apart.
static char classOf(QualType T) {
  if (const auto *Complex = T->as<ComplexType>())
    return Complex->Element->isInteger() ? 'j' : 'c';
  return T->isInteger()        ? 'i'
         : T->isRealFloating() ? 'f'
         : T->isPointer()      ? 'p'
         : T->isArray()        ? 'a'
         : T->isFunction()     ? 'F'
         : T->isUnion()        ? 'u'
         : T->isAtomic()       ? 'A'
         : T->isVoid()         ? 'v'
                               : '?';
}

/// The classes from which and to which a kind of cast goes; `*` is any.
static const char *classesOf(CastKind Kind) {
  using enum CastKind;
  switch (Kind) {
  case LValueToRValue:
  case NoOp:
    return "**";
  case BitCast:
    return "pp";
  case ToVoid:
    return "*v";
  case ToUnion:
    return "*u";
  case ArrayToPointerDecay:
    return "ap";
  case FunctionToPointerDecay:
    return "Fp";
  case BuiltinFnToFnPtr:
    return "?p";
  case NullToPointer:
    return "*p";
  case IntegralToPointer:
    return "ip";
  case PointerToIntegral:
  case PointerToBoolean:
    return "pi";
  case IntegralCast:
  case IntegralToBoolean:
    return "ii";
  case IntegralToFloating:
    return "if";
  case FloatingToIntegral:
  case FloatingToBoolean:
    return "fi";
  case FloatingCast:
    return "ff";
  case FloatingRealToComplex:
    return "fc";
  case FloatingComplexToReal:
    return "cf";
  case FloatingComplexToBoolean:
    return "ci";
  case FloatingComplexCast:
    return "cc";
  case FloatingComplexToIntegralComplex:
    return "cj";
  case IntegralRealToComplex:
    return "ij";
  case IntegralComplexToReal:
  case IntegralComplexToBoolean:
    return "ji";
  case IntegralComplexCast:
    return "jj";
  case IntegralComplexToFloatingComplex:
    return "jc";
  case AtomicToNonAtomic:
    return "A*";
  case NonAtomicToAtomic:
    return "*A";
  }
  llvm_unreachable("unknown cast kind");
}

namespace {

/// For each kind of node, whether its children and its type fit together.
struct NodeCheck {
  const Context &Graph;

  bool alike(QualType A, QualType B) const { return B && areAlike(Graph, A, B); }
  bool standsFor(const Expr &E, const Expr &Inner) const {
    return alike(E.Ty, Inner.Ty) && E.isObject() == Inner.isObject();
  }
  static bool isInteger(const Expr &E) { return isValue(E) && E.Ty->isInteger(); }

  bool operator()(const Stmt &) const { return true; }
  bool operator()(const Expr &E) const { return isValue(E); }
  template <typename T>
    requires llvm::is_one_of<T, IfStmt, WhileStmt, DoStmt, ForStmt>::value
  bool operator()(const T &S) const {
    return isScalarValue(S.Condition);
  }
  bool operator()(const SwitchStmt &S) const { return isInteger(*S.Condition); }
  bool operator()(const IndirectGotoStmt &S) const {
    return isValue(*S.Target) && S.Target->Ty->isPointer();
  }

  template <typename T>
    requires llvm::is_one_of<T, ParenExpr, ConstantExpr, ExprWithCleanups>::value
  bool operator()(const T &E) const {
    return standsFor(E, *E.Operand);
  }
  bool operator()(const OpaqueValueExpr &E) const { return standsFor(E, *E.Source); }
  bool operator()(const GenericSelectionExpr &E) const { return standsFor(E, *E.result()); }
  bool operator()(const ChooseExpr &E) const { return standsFor(E, *E.result()); }
  bool operator()(const ImaginaryLiteral &E) const {
    return E.Ty->isComplex() && isValueOf(Graph, *E.Operand, E.Ty->as<ComplexType>()->Element);
  }
  bool operator()(const StringLiteral &E) const {
    return E.Ty->is<ConstantArrayType>() && Graph.elementOf(E.Ty)->isInteger() &&
           Graph.sizeOf(Graph.elementOf(E.Ty)) == E.UnitSize;
  }
  bool operator()(const PredefinedExpr &E) const {
    return (*this)(*E.Value) && standsFor(E, *E.Value);
  }
  bool operator()(const DeclRefExpr &E) const {
    if (isa<EnumConstantDecl>(E.Declaration))
      return isInteger(E);
    if (isa<FunctionDecl>(E.Declaration))
      return alike(E.Ty, E.Declaration->Ty) || E.Ty->builtinKind() == BuiltinKind::BuiltinFn;
    return isa<VarDecl>(E.Declaration) && alike(E.Ty, E.Declaration->Ty) &&
           (E.isObject() || E.Ty->isVoid());
  }
  bool operator()(const CastExpr &E) const {
    const char *Classes = classesOf(E.Conversion);
    auto Matches = [](char Class, QualType T) { return Class == '*' || Class == classOf(T); };
    if (E.isObject() || !Matches(Classes[0], E.Operand->Ty) || !Matches(Classes[1], E.Ty))
      return false;
    if (E.Conversion == CastKind::LValueToRValue)
      return E.Operand->isObject() && !E.Ty->isArray() && alike(E.Ty, E.Operand->Ty);
    if (llvm::is_contained(
            {CastKind::NoOp, CastKind::AtomicToNonAtomic, CastKind::NonAtomicToAtomic},
            E.Conversion))
      return isValueOf(Graph, *E.Operand, E.Ty);
    return isValue(*E.Operand) || E.Operand->Ty->isArray() || E.Conversion == CastKind::ToVoid;
  }
  bool operator()(const UnaryOperator &E) const {
    const Expr &Operand = *E.Operand;
    switch (E.Op) {
    case UnaryOp::Extension:
      return standsFor(E, Operand);
    case UnaryOp::Deref:
      return isValue(Operand) && alike(E.Ty, Operand.Ty->pointee()) &&
             (E.isObject() || E.Ty->isFunction() || E.Ty->isVoid());
    case UnaryOp::AddrOf:
      return isValue(E) && E.Ty->isPointer() &&
             (Operand.isObject() || Operand.Ty->isFunction() || Operand.Ty->isVoid());
    case UnaryOp::LNot:
      return isInteger(E) && isScalarValue(&Operand);
    case UnaryOp::Real:
    case UnaryOp::Imag:
      return E.Ty->isReal() && Operand.Ty->isArithmetic();
    case UnaryOp::Plus:
    case UnaryOp::Minus:
    case UnaryOp::Not:
      return E.Ty->isArithmetic() && isValue(E) && isValueOf(Graph, Operand, E.Ty) &&
             (E.Op != UnaryOp::Not || !E.Ty->isRealFloating());
    default:
      return Operand.isObject() && valueTypeOf(E.Ty)->isScalar() && isValueOf(Graph, E, Operand.Ty);
    }
  }

  /// A real operand stays real beside a complex one.
  bool meetsComplex(QualType T, QualType Other) const {
    const auto *Complex = Other->as<ComplexType>();
    return Complex && (alike(T, Other) || alike(T, Complex->Element));
  }
  bool isArithmetic(BinaryOp Op, QualType Left, QualType Right, QualType Result) const {
    if (isShift(Op))
      return Right->isInteger() && Left->isInteger() && alike(Left, Result);
    if (Op == BinaryOp::Sub && Left->isPointer() && Right->isPointer())
      return Result->isInteger();
    if (Result->isPointer())
      return (Left->isPointer() && Right->isInteger() &&
              (Op == BinaryOp::Add || Op == BinaryOp::Sub)) ||
             (Right->isPointer() && Left->isInteger() && Op == BinaryOp::Add);
    bool TakesAnyNumber = Op <= BinaryOp::Sub && Op != BinaryOp::Rem;
    if (Result->isComplex())
      return TakesAnyNumber && meetsComplex(Left, Result) && meetsComplex(Right, Result);
    bool TakesIntegers = Op <= BinaryOp::Sub || (Op >= BinaryOp::And && Op <= BinaryOp::Or);
    return alike(Left, Result) && alike(Right, Result) &&
           (Result->isInteger() ? TakesIntegers : TakesAnyNumber && Result->isRealFloating());
  }
  bool operator()(const BinaryOperator &E) const {
    const Expr &Left = *E.Left, &Right = *E.Right;
    if (E.Op == BinaryOp::Comma)
      return isValue(E) && (E.Ty->isVoid() || isValueOf(Graph, Right, E.Ty));
    if (E.Op == BinaryOp::Assign)
      return Left.isObject() && !Left.Ty->isArray() && isValueOf(Graph, Right, Left.Ty) &&
             isValueOf(Graph, E, Left.Ty);
    if (!isValue(E) || !isScalarValue(&Left) || !isScalarValue(&Right))
      return false;
    if (isLogical(E.Op))
      return isInteger(E);
    if (isComparison(E.Op))
      return isInteger(E) && (alike(Left.Ty, Right.Ty) || meetsComplex(Left.Ty, Right.Ty) ||
                              meetsComplex(Right.Ty, Left.Ty));
    return isArithmetic(E.Op, Left.Ty, Right.Ty, E.Ty);
  }
  bool operator()(const CompoundAssignOperator &E) const {
    QualType Stored = valueTypeOf(E.Left->Ty);
    return E.Left->isObject() && Stored->isScalar() && isValueOf(Graph, E, Stored) &&
           isScalarValue(E.Right) && Stored->isPointer() == E.ResultType->isPointer() &&
           isArithmetic(E.Op, valueTypeOf(E.LeftType), E.Right->Ty, valueTypeOf(E.ResultType));
  }

  template <typename T> bool isChoice(const T &E) const {
    return isValue(E) && isScalarValue(E.Condition) &&
           (E.Ty->isVoid() || (isValueOf(Graph, *E.Then, E.Ty) && isValueOf(Graph, *E.Else, E.Ty)));
  }
  bool operator()(const ConditionalOperator &E) const { return isChoice(E); }
  bool operator()(const BinaryConditionalOperator &E) const {
    return E.Opaque && E.Opaque->Source == E.Common && isChoice(E);
  }
  bool operator()(const CallExpr &E) const {
    const auto &Function = *E.Callee->Ty->pointee()->as<FunctionType>();
    const auto *Prototype = dyn_cast<FunctionProtoType>(&Function);
    ArrayRef<QualType> Parameters = Prototype ? Prototype->Parameters : ArrayRef<QualType>();
    if (!isValue(*E.Callee) || !isValue(E))
      return false;
    // Builtins have rules of their own.
    if (E.builtin() != BuiltinID::None)
      return E.Arguments.size() >= Parameters.size();
    for (auto [Argument, Parameter] : llvm::zip(E.Arguments, Parameters))
      if (!Parameter->isUnion() && !isValueOf(Graph, *Argument, Parameter))
        return false;
    bool CountFits = !Prototype || E.Arguments.size() == Parameters.size() ||
                     (Prototype->IsVariadic && E.Arguments.size() > Parameters.size());
    return CountFits && isValueOf(Graph, E, Function.Result) &&
           llvm::all_of(E.Arguments, [](const Expr *A) { return isValue(*A) && !A->Ty->isVoid(); });
  }
  bool operator()(const MemberExpr &E) const {
    return alike(E.Ty, E.Field->Ty) &&
           (E.IsArrow ? isScalarValue(E.Base) && E.isObject() : E.isObject() == E.Base->isObject());
  }
  bool operator()(const ArraySubscriptExpr &E) const {
    return isValue(*E.base()) && isInteger(*E.index()) && alike(E.Ty, E.base()->Ty->pointee()) &&
           (E.isObject() || E.Ty->isVoid());
  }
  bool operator()(const UnaryExprOrTypeTraitExpr &E) const { return isInteger(E); }
  bool operator()(const TypeTraitExpr &E) const { return isInteger(E); }
  bool operator()(const CompoundLiteralExpr &E) const {
    return E.isObject() && initialises(Graph, *E.Init, E.Ty);
  }
  bool operator()(const InitListExpr &E) const {
    if (E.Inits.size() == 1 && !E.UnionField && isSameUnqualifiedType(E.Inits[0]->Ty, E.Ty))
      return true;
    InitialisedTypes Places(Graph, E);
    return isValue(E) && (!E.Filler || E.Ty->isArray()) &&
           llvm::all_of(E.Inits, [&](const Expr *Init) {
             QualType Place = Places.next();
             return Place && initialises(Graph, *Init, Place);
           });
  }
  bool operator()(const DesignatedInitUpdateExpr &E) const {
    return E.Update && alike(E.Ty, E.Update->Ty) && alike(E.Ty, E.Base->Ty);
  }
  bool operator()(const StmtExpr &E) const {
    const Expr *Result = resultOf(*E.Body);
    return isValue(E) && (E.Ty->isVoid() || (Result && isValueOf(Graph, *Result, E.Ty)));
  }
  bool operator()(const AddrLabelExpr &E) const { return isValue(E) && E.Ty->isPointer(); }
  bool operator()(const AtomicExpr &E) const { return E.Arguments.front()->Ty->isPointer(); }
  bool operator()(const MaterializeTemporaryExpr &E) const {
    return E.isObject() && isValueOf(Graph, *E.Operand, E.Ty);
  }
};

} // namespace

const char *sysu::import::findFault(const Context &Graph, const Stmt &S) {
  return dispatch(S, NodeCheck{Graph}) ? nullptr
                                       : "this node and its children do not agree in type or value "
                                         "category";
}

const char *sysu::import::findFault(const Context &Graph, const VarDecl &Variable) {
  QualType Ty = Variable.Ty;
  if (Ty->isFunction() || (Ty->isVoid() && Variable.Storage != StorageClass::Extern) ||
      (Ty->isVariableArray() && !Variable.isAutomatic()) || Graph.sizeOf(Ty) > limits::ObjectSize)
    return "this variable cannot have this type";
  if (Variable.Init && !initialises(Graph, *Variable.Init, Ty))
    return "the initialiser is not of the variable's type";
  if (Variable.Init && !Variable.isAutomatic() && findNonConstant(Graph, *Variable.Init))
    return "the initialiser is not constant";
  return nullptr;
}

const char *sysu::import::findFault(const Context &Graph, const FunctionDecl &Function) {
  const auto *Prototype = Function.Ty->as<FunctionProtoType>();
  if (Prototype && Prototype->Parameters.size() != Function.Parameters.size())
    return "the function's type has another number of parameters";
  for (auto [Index, Parameter] : llvm::enumerate(Function.Parameters)) {
    QualType Passed = Prototype ? Prototype->Parameters[Index] : Parameter->Ty;
    // An old-style definition converts what it is passed.
    bool Fits =
        areAlike(Graph, Passed, Parameter->Ty) || (Passed->isReal() && Parameter->Ty->isReal());
    if (!Fits || Parameter->Ty->isArray() || Parameter->Ty->isFunction() || Parameter->Ty->isVoid())
      return "a parameter is not of the type that the function's type gives it";
  }
  return nullptr;
}
