// The model of a loop nest: a tree of counted loops whose leaves are loads and stores. It has no
// branches. Each access has a guard, the whole condition under which it happens, and a phi is a
// select. Trees are plain values, so a transformation is tried on a copy. See docs/loop-nests.md.

#pragma once

#include "Expr.h"
#include "Space.h"

#include "llvm/IR/DataLayout.h"

#include <variant>

namespace sysu::nest {

/// The transformations, as bits.
enum Step : unsigned {
  Distribute = 1 << 0,
  Fuse = 1 << 1,
  Interchange = 1 << 2,
  Tile = 1 << 3,
  Jam = 1 << 4,
  Vectorise = 1 << 5,
  Split = 1 << 6,
  Promote = 1 << 7,
  AllSteps = (1 << 8) - 1,
};

/// A store of Value, or a load into the temporary Value.
struct Access {
  bool IsStore;
  const Expr *Place, *Guard, *Value;
};

/// A value that one iteration hands to the next. Inside the loop it is the temporary Current, and
/// after the loop the temporary Final, which is Initial if there was no iteration.
struct Carried {
  const Expr *Current, *Final, *Initial, *Next;
};

struct Statement;
using Block = std::vector<Statement>;

struct For {
  Var Counter = 0;
  /// The counter rises through the integers that satisfy these.
  Constraints Bounds;
  /// Where this is false nothing that the loop does matters, so it may be skipped.
  const Expr *Hint = nullptr;
  std::vector<Carried> Carries;
  Block Body;

  /// The counter's increment.
  unsigned Stride = 1;
  /// If above one, so many iterations run at once in the lanes of vectors.
  unsigned Lanes = 1;
  /// At most one loop. With it, Body does the work of Stride iterations, and this those left over.
  std::vector<For> Remainder;
  /// Too short for LLVM to gain by vectorising or unrolling it.
  bool IsShort = false;

  /// The steps that made this loop, and what they assumed.
  unsigned Steps = 0;
  std::vector<Alternatives> Assumes;
  llvm::DebugLoc Location;

  /// The number of levels of loops, this one included.
  unsigned height() const;
  /// Upper bounds on the counter's last value less its first.
  std::vector<Poly> spans() const;
  /// The loop that is this one's whole body, if there is one.
  const For *onlyChild() const;
  /// The counters and temporaries that change while the loop runs.
  VarSet definitions() const;
};

struct Statement : std::variant<Access, For> {
  using variant::variant;
  Access *access() { return std::get_if<Access>(this); }
  const Access *access() const { return std::get_if<Access>(this); }
  For *loop() { return std::get_if<For>(this); }
  const For *loop() const { return std::get_if<For>(this); }
};

/// The bytes that an array's accesses may touch: from the least of the greatest of each list in
/// Starts, up to minus the same of NegatedEnds.
struct Extent {
  std::vector<std::vector<Poly>> Starts, NegatedEnds;
};

/// Memory reached through one pointer. Different arrays do not overlap if either is written.
struct Array {
  /// The pointer, or for the rows of a `T **` that to their table. Null for a buffer.
  llvm::Value *Base = nullptr;
  bool IsRows = false, IsWritten = false;
  /// How many bytes are known to be there.
  uint64_t Size = 0;
  /// What is touched of the array, or of each row; and which entries of the table are used.
  Extent Bytes = {}, Entries = {};
};

/// Whether values of type \p Ty lie in memory as they do in a vector.
bool fillsItsBytes(llvm::Type *Ty);

struct Nest {
  Nest(llvm::LLVMContext &Context, const llvm::DataLayout &Layout)
      : Layout(Layout), Exprs(Context) {}

  const Expr *newTemporary(llvm::Type *Ty);
  /// Returns the address of a new array on the stack.
  const Expr *newBuffer(llvm::Type *Element, uint64_t Length);
  const Expr *bufferElement(const Expr *Buffer, llvm::Type *Ty, const Poly &Index);
  int64_t sizeOf(llvm::Type *Ty) const { return Layout.getTypeStoreSize(Ty); }

  const llvm::DataLayout &Layout;
  Space Vars;
  ExprBuilder Exprs;
  std::vector<Array> Arrays;
  /// Pairs of arrays that are only assumed not to overlap.
  std::vector<std::pair<unsigned, unsigned>> AssumedApart;
  /// False if a sanitiser would report loads that the program does not make.
  bool MaySpeculate = true;
  Block Code;
  /// The values that the code after the nest uses.
  std::vector<std::pair<llvm::Instruction *, const Expr *>> Results;
};

/// Visits loops before the loops inside them.
void forEachLoop(const For &Root, llvm::function_ref<void(const For &)> Visit);
void forEachLoop(const Block &Code, llvm::function_ref<void(const For &)> Visit);

/// Visits each expression that an iteration of \p L computes outside its inner loops.
void forEachOwnExpr(const For &L, llvm::function_ref<void(const Expr *)> Visit);
/// Visits, once each, those expressions and all their operands, in \p L and the loops inside it.
void forEachExpr(const For &L, llvm::function_ref<void(const Expr *)> Visit);

/// The variables that statements read, and the temporaries that they leave for later ones.
VarSet usesOf(llvm::ArrayRef<Statement> Code);
VarSet resultsOf(llvm::ArrayRef<Statement> Code);

/// The variables whose values differ between iterations of \p L that run side by side.
VarSet varyingWith(const For &L);

/// 1 or -1 if \p Place is the next or the previous element when \p Counter grows; otherwise 0.
int directionOf(const Nest &N, const Expr *Place, Var Counter, const VarSet &Varying);

/// Rewrites every expression, the temporaries that are defined included.
void rewrite(Statement &S, Rewriter &Rewrite);
void rewrite(For &L, Rewriter &Rewrite);

} // namespace sysu::nest
