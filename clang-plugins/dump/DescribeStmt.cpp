// The description of statements and expressions.

#include "dump/Describer.h"

#include "asg/Evaluate.h"
#include "asg/Print.h"
#include "asg/Walk.h"
#include "dump/ClangConventions.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace sysu;
using namespace sysu::asg;
using namespace sysu::dump;

static std::string valueOf(const Context &Graph, const ConstantExpr &Constant) {
  std::optional<llvm::APSInt> Value = evaluateInteger(Graph, *Constant.Operand);
  return Value ? llvm::toString(*Value, 10) : "<unknown>";
}

void Describer::describe(ArrayFiller Filler) {
  Head.IsArrayFiller = true;
  describe(Filler.Filler);
}

void Describer::describe(ValueNote Note) {
  Out.beginNode(Head);
  Out.text("value: Int " + valueOf(Out.Graph, *Note.Constant));
}

void Describer::describe(GenericCase Case) {
  Out.beginNode(Head);
  if (QualType Ty = Case.Association->Ty) {
    word("associationKind", "case", "", " ");
    Out.type("", Ty);
    child(Ty);
  } else {
    word("associationKind", "default", "");
  }
  flag(Case.IsSelected, "selected", " selected");
  child(Case.Association->Value);
}

void Describer::describe(const Stmt *S) {
  const auto *E = dyn_cast<Expr>(S);
  Head.Kind = nameOf(S->Kind);
  Head.Identity = S;
  Head.MayRecur = SharesChildren;
  SharesChildren |= isa<InitListExpr, BinaryConditionalOperator, UnaryExprOrTypeTraitExpr>(S);
  Head.Range = S->Range;
  Out.beginNode(Head);
  if (!E)
    return describeStatement(*S);

  Out.type("type", E->Ty);
  if (E->isObject()) {
    word("valueCategory", E->isLValue() ? "lvalue" : "xvalue");
    if (const auto *Member = dyn_cast<MemberExpr>(E->ignoreParens()))
      Out.text(Member->Field->isBitField() ? " bitfield" : "");
  } else {
    Out.string("valueCategory", "prvalue");
  }
  describeExpression(*E);
  describeOperands(*E);
}

void Describer::describeStatement(const Stmt &S) {
  switch (S.Kind) {
  case StmtKind::DeclStmt:
    return children(cast<DeclStmt>(S).Decls);
  case StmtKind::ForStmt: {
    const auto &For = cast<ForStmt>(S);
    childOrAbsent(For.Init);
    child(Absent{}); // C++ may declare a variable in the condition.
    childOrAbsent(For.Condition);
    childOrAbsent(For.Step);
    return child(For.Body);
  }
  case StmtKind::GCCAsmStmt:
    for (ArrayRef<AsmOperand> Operands : {cast<GCCAsmStmt>(S).Outputs, cast<GCCAsmStmt>(S).Inputs})
      for (const AsmOperand &Operand : Operands)
        child(Operand.Value);
    return;
  case StmtKind::IfStmt:
    flag(cast<IfStmt>(S).Else, "hasElse", " has_else");
    break;
  case StmtKind::CaseStmt:
    flag(cast<CaseStmt>(S).High, "isGNURange", " gnu_range");
    break;
  case StmtKind::LabelStmt: {
    const LabelDecl *Label = cast<LabelStmt>(S).Label;
    word("name", Label->name(), " '", "'");
    if (!Out.ShowsNotes)
      Out.address("declId", *Label);
    children(Label->Attrs);
    break;
  }
  case StmtKind::GotoStmt:
    Out.text(" '" + cast<GotoStmt>(S).Label->name() + "'");
    Out.address("targetLabelDeclId", *cast<GotoStmt>(S).Label);
    break;
  case StmtKind::ReturnStmt:
    if (const VarDecl *Candidate = cast<ReturnStmt>(S).NRVOCandidate) {
      Out.reference("", *Candidate, " nrvo_candidate(");
      Out.text(")");
    }
    break;
  case StmtKind::AttributedStmt:
    children(cast<AttributedStmt>(S).Attrs);
    break;
  default:
    break;
  }
  forEachChild(S, [&](Stmt &Child) { child(&Child); });
}

void Describer::describeLiteral(const Expr &E) {
  llvm::SmallString<64> Value;
  llvm::raw_svector_ostream OS(Value);
  if (const auto *Integer = dyn_cast<IntegerLiteral>(&E)) {
    OS << Integer->Value;
    word("value", Value);
  } else if (const auto *Character = dyn_cast<CharacterLiteral>(&E)) {
    OS << Character->Value;
    Out.literal("value", Value);
    Out.text(" " + Value);
  } else if (const auto *String = dyn_cast<StringLiteral>(&E)) {
    print(OS, *String);
    word("value", Value);
  } else {
    llvm::APFloat Number = cast<FloatingLiteral>(E).value();
    Number.toString(Value);
    Out.string("value", Value);
    Value.clear();
    bool IsInexact;
    Number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &IsInexact);
    OS << ' ' << Number.convertToDouble();
    Out.text(Value);
  }
}

void Describer::unevaluated(bool IsUnevaluated) {
  if (IsUnevaluated)
    word("nonOdrUseReason", "unevaluated", " non_odr_use_");
}

void Describer::describeExpression(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::IntegerLiteral:
  case StmtKind::FloatingLiteral:
  case StmtKind::CharacterLiteral:
  case StmtKind::StringLiteral:
    return describeLiteral(E);
  case StmtKind::PredefinedExpr:
    return word("name", cast<PredefinedExpr>(E).Name);
  case StmtKind::DeclRefExpr:
    Out.reference("referencedDecl", *cast<DeclRefExpr>(E).Declaration);
    return unevaluated(cast<DeclRefExpr>(E).IsUnevaluated);
  case StmtKind::UnaryOperator: {
    const auto &Unary = cast<UnaryOperator>(E);
    Out.literal("isPostfix", isPostfix(Unary.Op) ? "true" : "false");
    word("opcode", spellingOf(Unary.Op), isPostfix(Unary.Op) ? " postfix '" : " prefix '", "'");
    if (!Unary.CanOverflow) {
      Out.literal("canOverflow", "false");
      Out.text(" cannot overflow");
    }
    return;
  }
  case StmtKind::BinaryOperator:
    return word("opcode", spellingOf(cast<BinaryOperator>(E).Op), " '", "'");
  case StmtKind::CompoundAssignOperator: {
    const auto &Assign = cast<CompoundAssignOperator>(E);
    word("opcode", (spellingOf(Assign.Op) + "=").str(), " '", "'");
    Out.type("computeLHSType", Assign.LeftType, true, " ComputeLHSTy=");
    return Out.type("computeResultType", Assign.ResultType, true, " ComputeResultTy=");
  }
  case StmtKind::ImplicitCastExpr:
  case StmtKind::CStyleCastExpr:
    word("castKind", nameOf(cast<CastExpr>(E).Conversion), " <", ">");
    return flag(cast<CastExpr>(E).IsPartOfExplicitCast, "isPartOfExplicitCast",
                " part_of_explicit_cast");
  case StmtKind::MemberExpr: {
    const auto &Member = cast<MemberExpr>(E);
    word("name", Member.Field->name(), Member.IsArrow ? " ->" : " .");
    if (!Member.Field->Name && Out.ShowsNotes)
      Out.text(toString(Out.Graph, Member.Field->Ty));
    Out.literal("isArrow", Member.IsArrow ? "true" : "false");
    Out.address("referencedMemberDecl", *Member.Field);
    return unevaluated(Member.IsUnevaluated);
  }
  case StmtKind::UnaryExprOrTypeTraitExpr: {
    const auto &Size = cast<UnaryExprOrTypeTraitExpr>(E);
    word("name", Size.Which == Trait::SizeOf    ? "sizeof"
                 : Size.Which == Trait::AlignOf ? "alignof"
                                                : "__alignof");
    if (!Size.Operand)
      Out.type("argType", Size.OperandType);
    return;
  }
  case StmtKind::TypeTraitExpr:
    return Out.text(" __builtin_types_compatible_p");
  case StmtKind::InitListExpr:
    if (const FieldDecl *Field = cast<InitListExpr>(E).UnionField)
      Out.reference("field", *Field, " field ");
    return;
  case StmtKind::ConstantExpr:
    if (const auto &Constant = cast<ConstantExpr>(E); Constant.ShowsValue)
      Out.ShowsNotes ? child(ValueNote{&Constant})
                     : Out.string("value", valueOf(Out.Graph, Constant));
    return;
  case StmtKind::AddrLabelExpr:
    word("name", cast<AddrLabelExpr>(E).Label->name());
    return Out.address("labelDeclId", *cast<AddrLabelExpr>(E).Label);
  case StmtKind::AtomicExpr:
    return word("name", infoOf(cast<AtomicExpr>(E).Op).Name);
  case StmtKind::MaterializeTemporaryExpr:
    return Out.string("storageDuration", "full expression");
  default:
    return;
  }
}

void Describer::describeOperands(const Expr &E) {
  switch (E.Kind) {
  case StmtKind::OpaqueValueExpr:
    return child(cast<OpaqueValueExpr>(E).Source);
  case StmtKind::TypeTraitExpr:
    return children(cast<TypeTraitExpr>(E).Left, cast<TypeTraitExpr>(E).Right);
  case StmtKind::AtomicExpr:
    for (uint8_t Place : atomicChildOrder(cast<AtomicExpr>(E).Arguments.size()))
      child(cast<AtomicExpr>(E).Arguments[Place]);
    return;
  case StmtKind::GenericSelectionExpr: {
    const auto &Generic = cast<GenericSelectionExpr>(E);
    children(Generic.Controlling, Generic.Controlling->Ty);
    for (auto [Index, Association] : llvm::enumerate(Generic.Associations))
      child(GenericCase{&Association, Index == Generic.Selected});
    return;
  }
  case StmtKind::UnaryExprOrTypeTraitExpr:
    if (const auto &Size = cast<UnaryExprOrTypeTraitExpr>(E); !Size.Operand)
      if (const auto *Array = dyn_cast<VariableArrayType>(Size.OperandType.type()))
        for (; Array; Array = dyn_cast<VariableArrayType>(Array->Element.type()))
          childOrAbsent(Array->Size);
    break;
  case StmtKind::InitListExpr:
    if (const Expr *Filler = cast<InitListExpr>(E).Filler)
      child(ArrayFiller{Filler});
    break;
  default:
    break;
  }
  forEachChild(E, [&](Stmt &Child) { child(&Child); });
}
