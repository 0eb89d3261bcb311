// Quadruples and triples. Both number their rows, and a jump names the row that it goes to.
//
//   t1 = a + b       0: (+, a, b, t1)        0: (+, a, b)
//   c = t1           1: (=, t1, _, c)        1: (=, c, (0))

#include "tac/Listing.h"
#include "tac/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace sysu::tac {
namespace {

/// Rows whose jumps get their targets once every label has its number.
class Table {
public:
  explicit Table(const Procedure &P) : LabelRows(P.Labels.size()) {}

  void addLabel(const Instruction &I) { LabelRows[I.Result.Number] = Rows.size(); }

  /// Returns the row's number. If it \p Jumps, the target of \p Source is its last field.
  size_t add(const Instruction &Source, ArrayRef<std::string> Fields, bool Jumps = false) {
    Rows.push_back({join(Fields, ", "), &Source, Jumps});
    return Rows.size() - 1;
  }

  Listing list() const {
    Listing Lines;
    size_t Width = utostr(Rows.size() - 1).size();
    for (auto [Number, R] : enumerate(Rows)) {
      std::string Target = R.Jumps ? ", " + utostr(LabelRows[R.Source->Result.Number]) : "";
      std::string Padding(Width - utostr(Number).size(), ' ');
      Lines.push_back({formatv("{0}{1}: ({2}{3})", Padding, Number, R.Fields, Target), R.Source});
    }
    return Lines;
  }

private:
  struct Row {
    std::string Fields;
    const Instruction *Source;
    bool Jumps;
  };

  std::vector<Row> Rows;
  std::vector<size_t> LabelRows;
};

/// A triple has no field for a result, so an instruction with three operands takes two rows.
class TripleWriter {
public:
  explicit TripleWriter(const Procedure &P) : P(P), Rows(P), Single(singleAssignments(P)) {}

  Listing list() {
    for (const Instruction &I : P.Body) {
      // A temporary that is read above its row keeps its name.
      for (const Operand *Input : I.inputs())
        if (Input->isTemporary() && !RowOf.contains(Input->Var))
          Single.erase(Input->Var);
      add(I);
    }
    return Rows.list();
  }

private:
  static std::string reference(size_t Row) { return "(" + utostr(Row) + ")"; }

  std::string text(const Operand &O) const {
    auto Entry = O.isTemporary() ? RowOf.find(O.Var) : RowOf.end();
    return Entry == RowOf.end() ? spell(O, P) : reference(Entry->second);
  }

  void add(const Instruction &I) {
    if (I.Code == Op::Label)
      return Rows.addLabel(I);
    if (I.isJump())
      return addJump(I);
    if (I.Code == Op::Store && I.B) {
      size_t Place = Rows.add(I, {quadOperator(I), text(I.Result), text(I.B)});
      Rows.add(I, {"=", reference(Place), text(I.A)});
    } else if (I.Code == Op::Store || I.Code == Op::Copy) {
      Rows.add(I, {quadOperator(I), text(I.Result), text(I.A)});
    } else {
      size_t Row = Rows.add(I, {quadOperator(I), text(I.A), text(I.B)});
      if (Single.contains(I.assigned()))
        RowOf[I.assigned()] = Row;
      else if (I.assigned())
        Rows.add(I, {"=", text(I.Result), reference(Row)});
    }
  }

  void addJump(const Instruction &I) {
    std::string Test =
        I.B ? reference(Rows.add(I, {operatorOf(I), text(I.A), text(I.B)})) : text(I.A);
    Rows.add(I, {I.Code == Op::Goto ? "j" : I.Code == Op::If ? "jnz" : "jz", Test}, /*Jumps=*/true);
  }

  const Procedure &P;
  Table Rows;
  DenseMap<const Variable *, unsigned> Single;
  DenseMap<const Variable *, size_t> RowOf;
};

} // namespace

DenseMap<const Variable *, unsigned> singleAssignments(const Procedure &P) {
  DenseMap<const Variable *, unsigned> Writes, Reads;
  for (const Instruction &I : P.Body)
    if (I.assigned() && I.Result.isTemporary())
      ++Writes[I.assigned()];
  for (auto [Temporary, Count] : Writes)
    if (Count == 1)
      Reads[Temporary] = 0;
  for (const Instruction &I : P.Body)
    for (const Operand *Input : I.inputs())
      if (Input->isTemporary() && Reads.contains(Input->Var))
        ++Reads[Input->Var];
  return Reads;
}

Listing listQuads(const Procedure &P) {
  Table Rows(P);
  for (const Instruction &I : P.Body) {
    if (I.Code == Op::Label) {
      Rows.addLabel(I);
      continue;
    }
    SmallVector<std::string, 4> Fields = {quadOperator(I), spell(I.A, P), spell(I.B, P)};
    if (!I.isJump())
      Fields.push_back(spell(I.Result, P));
    Rows.add(I, Fields, I.isJump());
  }
  return Rows.list();
}

Listing listTriples(const Procedure &P) { return TripleWriter(P).list(); }

} // namespace sysu::tac
