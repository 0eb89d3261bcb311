// How the parts of three-address code are written.

#include "tac/Spelling.h"
#include "tac/SourceTypes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/ConvertUTF.h"

#include <charconv>

using namespace llvm;

namespace sysu::tac {
namespace {

/// The shortest text that reads back as \p Value, and never that of an integer.
std::string spellReal(const APFloat &Value) {
  SmallString<32> Text;
  char Digits[32];
  if (&Value.getSemantics() == &APFloat::IEEEsingle())
    Text.append(Digits, std::to_chars(Digits, std::end(Digits), Value.convertToFloat()).ptr);
  else if (&Value.getSemantics() == &APFloat::IEEEdouble())
    Text.append(Digits, std::to_chars(Digits, std::end(Digits), Value.convertToDouble()).ptr);
  else
    Value.toString(Text);
  return (Text + (Text.find_first_not_of("-0123456789") == StringRef::npos ? ".0" : "")).str();
}

std::string spellString(StringRef Bytes) {
  const UTF8 *Start = Bytes.bytes_begin();
  bool IsUnicode = isLegalUTF8String(&Start, Bytes.bytes_end());
  std::string Text;
  raw_string_ostream OS(Text);
  OS << '"';
  for (const char &Byte : Bytes)
    if (IsUnicode && !isASCII(Byte))
      OS << Byte;
    else
      OS.write_escaped(StringRef(&Byte, 1));
  OS << '"';
  return Text;
}

const ConstantDataArray *asStringLiteral(const Value *V) {
  const auto *Global = dyn_cast_if_present<GlobalVariable>(V);
  if (!Global || !Global->hasPrivateLinkage() || !Global->isConstant())
    return nullptr;
  const auto *Data = dyn_cast<ConstantDataArray>(Global->getInitializer());
  return Data && Data->isCString() ? Data : nullptr;
}

std::string spellAggregate(const Constant &C) {
  if (const auto *Data = dyn_cast<ConstantDataArray>(&C); Data && Data->isCString())
    return spellString(Data->getAsCString());
  std::string Text = "{";
  for (unsigned Index = 0; const Constant *Element = C.getAggregateElement(Index); ++Index)
    Text += (Index ? ", " : "") + spell(*Element);
  return Text + "}";
}

StringRef spellBinary(unsigned Opcode) {
  using IR = llvm::Instruction;
  static constexpr std::pair<unsigned, StringLiteral> Spellings[] = {
      {IR::Add, "+"},  {IR::FAdd, "+"},  {IR::Sub, "-"},  {IR::FSub, "-"},  {IR::Mul, "*"},
      {IR::FMul, "*"}, {IR::SDiv, "/"},  {IR::FDiv, "/"}, {IR::UDiv, "/u"}, {IR::SRem, "%"},
      {IR::FRem, "%"}, {IR::URem, "%u"}, {IR::Shl, "<<"}, {IR::AShr, ">>"}, {IR::LShr, ">>u"},
      {IR::And, "&"},  {IR::Or, "|"},    {IR::Xor, "^"}};
  return find_if(Spellings, [&](const auto &Entry) { return Entry.first == Opcode; })->second;
}

std::string spellRelation(CmpInst::Predicate Relation, bool OfPointers) {
  if (Relation == CmpInst::FCMP_UNE)
    return "!=";
  StringRef Name = CmpInst::getPredicateName(Relation);
  // C's other comparisons of reals are false of a NaN. Those that are not keep LLVM's names.
  bool IsInC = CmpInst::isIntPredicate(Relation) ||
               (Relation >= CmpInst::FCMP_OEQ && Relation <= CmpInst::FCMP_OLE);
  if (!IsInC)
    return Name.str();
  StringRef Sign = StringSwitch<StringRef>(Name.take_back(2))
                       .Case("eq", "==")
                       .Case("ne", "!=")
                       .Case("lt", "<")
                       .Case("le", "<=")
                       .Case("gt", ">")
                       .Default(">=");
  return (Sign + (CmpInst::isUnsigned(Relation) && !OfPointers ? "u" : "")).str();
}

std::string spellConversion(const Instruction &I) {
  using IR = llvm::Instruction;
  std::string To = typeName(I.Result.type());
  if (I.Operator == IR::BitCast)
    return "(bits as " + To + ")";
  if (I.Operator == IR::FPToUI)
    return "(unsigned " + To + ")";
  bool ReadsUnsigned = I.Operator == IR::ZExt || I.Operator == IR::UIToFP;
  return "(" + To + (ReadsUnsigned && !I.A.type()->isIntegerTy(1) ? ")(unsigned)" : ")");
}

/// `a[i]`, `s.x`, `p->x` or `*p`.
std::string spellPlace(const Operand &Base, const Operand &Selector, const Procedure &P) {
  bool IsNamed = Base.Is == Operand::Address;
  if (Selector.Is == Operand::Field)
    return (IsNamed ? Base.Var->Name + "." : spell(Base, P) + "->") + Selector.Name.str();
  std::string Pointer = spell(Base, P);
  if (!Selector)
    return "*" + Pointer;
  return (Pointer.starts_with('&') ? "(" + Pointer + ")" : Pointer) + "[" + spell(Selector, P) +
         "]";
}

/// The right-hand side of an instruction that has a value.
std::string spellValue(const Instruction &I, const Procedure &P) {
  switch (I.Code) {
  case Op::Unary:
    return operatorOf(I) + spell(I.A, P);
  case Op::Convert:
    return operatorOf(I) + " " + spell(I.A, P);
  case Op::Load:
    return spellPlace(I.A, I.B, P);
  case Op::Locate:
    if (I.Scale == 1 && I.B.Is != Operand::Field)
      return spell(I.A, P) + " + " + spell(I.B, P);
    return "&" + spellPlace(I.A, I.B, P);
  case Op::Call:
    return "call " + spell(I.A, P) + ", " + spell(I.B, P);
  default:
    return I.B ? spell(I.A, P) + " " + operatorOf(I) + " " + spell(I.B, P) : spell(I.A, P);
  }
}

} // namespace

StringRef nameOf(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  // A clone, such as f.1, has the record of its original but must not pass for it.
  return Source && F.getName() == (Source->getName() + ".sy").str() ? Source->getName()
                                                                    : F.getName();
}

bool isStringLiteral(const Variable &V) { return asStringLiteral(V.Origin); }

std::string spell(const Constant &C) {
  if (isa<UndefValue>(C))
    return "undefined";
  if (isa<ConstantPointerNull>(C))
    return "null";
  if (isa<ConstantAggregateZero>(C))
    return "{}";
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return toString(Integer->getValue(), 10, /*Signed=*/Integer->getBitWidth() > 1);
  if (const auto *Real = dyn_cast<ConstantFP>(&C))
    return spellReal(Real->getValue());
  if (isa<ConstantAggregate, ConstantDataSequential>(C))
    return spellAggregate(C);
  if (const ConstantDataArray *Text = asStringLiteral(&C))
    return spellAggregate(*Text);
  if (const auto *Cast = dyn_cast<ConstantExpr>(&C); Cast && Cast->isCast())
    return "(" + typeName(C.getType()) + ") " + spell(*Cast->getOperand(0));
  if (isa<GlobalValue>(C) && C.hasName())
    return isa<Function>(C) ? nameOf(cast<Function>(C)).str() : "&" + C.getName().str();
  std::string Text;
  raw_string_ostream OS(Text);
  C.printAsOperand(OS, /*PrintType=*/false);
  return Text;
}

std::string spell(const Operand &O, const Procedure &P) {
  switch (O.Is) {
  case Operand::None:
    return "_";
  case Operand::Value:
    return O.Var->Name;
  case Operand::Address:
    if (const ConstantDataArray *Text = asStringLiteral(O.Var->Origin))
      return spellAggregate(*Text);
    return (shapeOf(*O.Var).empty() ? "&" : "") + O.Var->Name;
  case Operand::Constant:
    return spell(*O.Literal);
  case Operand::Label:
    return P.Labels[O.Number];
  case Operand::Field:
  case Operand::Builtin:
    return O.Name.str();
  }
  llvm_unreachable("unknown kind of operand");
}

std::string spell(const Instruction &I, const Procedure &P) {
  switch (I.Code) {
  case Op::Store:
    return spellPlace(I.Result, I.B, P) + " = " + spell(I.A, P);
  case Op::Label:
    return spell(I.Result, P) + ":";
  case Op::Goto:
    return "goto " + spell(I.Result, P);
  case Op::If:
  case Op::IfFalse:
    return (I.Code == Op::If ? "if " : "ifFalse ") + spellValue(I, P) + " goto " +
           spell(I.Result, P);
  case Op::Param:
  case Op::Return:
  case Op::Unreachable:
    return quadOperator(I) + (I.A ? " " + spell(I.A, P) : "");
  default:
    return (I.Result ? spell(I.Result, P) + " = " : "") + spellValue(I, P);
  }
}

std::string operatorOf(const Instruction &I) {
  switch (I.Code) {
  case Op::Unary:
    return I.Operator != llvm::Instruction::Xor ? "-" : I.A.type()->isIntegerTy(1) ? "!" : "~";
  case Op::Binary:
    return spellBinary(I.Operator).str();
  case Op::Convert:
    return spellConversion(I);
  default:
    return spellRelation(CmpInst::Predicate(I.Operator), I.A.type()->isPointerTy());
  }
}

std::string quadOperator(const Instruction &I) {
  std::string Selector = !I.B ? "*" : I.B.Is == Operand::Field ? "." : "[]";
  switch (I.Code) {
  case Op::Copy:
    return "=";
  case Op::Unary:
    return operatorOf(I) == "-" ? "minus" : operatorOf(I);
  case Op::Binary:
  case Op::Compare:
  case Op::Convert:
    return operatorOf(I);
  case Op::Load:
    return "=" + Selector;
  case Op::Store:
    return Selector + "=";
  case Op::Locate:
    return I.Scale == 1 && I.B.Is != Operand::Field ? "+" : "&" + Selector;
  case Op::Label:
    return "label";
  case Op::Goto:
    return "j";
  case Op::If:
    return I.B ? "j" + operatorOf(I) : "jnz";
  case Op::IfFalse:
    return I.B ? "jnot" + operatorOf(I) : "jz";
  case Op::Param:
    return "param";
  case Op::Call:
    return "call";
  case Op::Return:
    return "return";
  case Op::Unreachable:
    return "unreachable";
  }
  llvm_unreachable("unknown kind of instruction");
}

std::string declaration(const Variable &V) {
  std::string Text = V.Name, Type = elementTypeName(V);
  for (uint64_t Bound : shapeOf(V))
    Text += "[" + utostr(Bound) + "]";
  return Type == "int" ? Text : Text + " : " + Type;
}

} // namespace sysu::tac
