#include "Marks.h"

#include <cmath>

using namespace llvm;
using namespace sysu;
using namespace sysu::compare;

double check::markTokens(const TokenList &Expected, const TokenList &Actual) {
  if (Expected.size() != Actual.size() || Expected.empty())
    return 0;
  constexpr double Worth[] = {0, 60, 90, 100};
  double Total = 0;
  for (auto [Right, Given] : zip_equal(Expected, Actual)) {
    bool IsEnd = Right.Kind == "eof" && Given.Kind == "eof";
    Total += IsEnd ? 100 : Worth[static_cast<unsigned>(agreement(Right, Given))];
  }
  return Total / static_cast<double>(Expected.size());
}

namespace {

/// Counts the nodes of a tree, and those that another tree has right.
struct Tally {
  ArrayRef<StringRef> Keys;
  bool CountsInitialisers;
  double Nodes = 0, Right = 0;

  /// \p Actual is null where the other tree has no such node.
  bool count(const OutlineNode &Expected, const OutlineNode *Actual) {
    if (!CountsInitialisers && Expected.kind() == "InitListExpr")
      return true;
    if (Actual && Actual->Children.size() != Expected.Children.size())
      Actual = nullptr;
    bool IsRight = Actual && all_of(Keys, [&](StringRef Key) {
                     return Expected.find(Key) == Actual->find(Key);
                   });
    for (auto [Index, Child] : enumerate(Expected.Children))
      IsRight &= count(Child, Actual ? &Actual->Children[Index] : nullptr);
    ++Nodes;
    Right += IsRight;
    return IsRight;
  }
};

} // namespace

double check::markTree(const OutlineNode &Expected, const OutlineNode &Actual) {
  Tally Shape{ArrayRef(CourseKeys).drop_back(), false}, Typed{CourseKeys, true};
  Shape.count(Expected, &Actual);
  Typed.count(Expected, &Actual);
  return 60 * Shape.Right / Shape.Nodes + 40 * Typed.Right / Typed.Nodes;
}

double check::markSpeed(double ClangSeconds, double Seconds) {
  return Seconds <= ClangSeconds ? 100 : 100 * std::sqrt(ClangSeconds / Seconds);
}
