// Between the one description of the tree (Describe.cpp) and the formats that write it.
//
// The nodes come in preorder, each as a head and then its properties. Clang's JSON and its text
// show different subsets of the properties, so a property has a JSON key, a text form, or both.

#pragma once

#include "asg/Expr.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>

namespace sysu::asg {
class Context;
} // namespace sysu::asg

namespace sysu::dump {

using llvm::StringRef;

/// Below this many levels the dumps stop indenting, so that their size stays linear in the tree's.
inline constexpr unsigned IndentedDepth = 64;

struct NodeHead {
  unsigned Depth = 0;
  bool IsLastChild = true;
  /// It comes before the elements of an initialiser list and stands for those left out.
  bool IsArrayFiller = false;
  /// An absent clause, such as the step of a `for`.
  bool IsAbsent = false;
  /// Empty for a node with no id: a case of `_Generic`, or a note.
  StringRef Kind;
  /// Set for declarations, statements and expressions.
  const void *Identity = nullptr;
  /// Whether it can appear twice or be referred to. If not, its id need not be remembered.
  bool MayRecur = true;
  std::optional<SourceRange> Range;
  std::optional<SourceLocation> Loc;

  // For declarations.
  const asg::Decl *Declaration = nullptr;
  /// The function or the file that it belongs to, if it is written somewhere else.
  const void *Parent = nullptr;
};

class TreeWriter {
public:
  /// Notes are children that only the text has, where the JSON has a property.
  TreeWriter(const asg::Context &Graph, bool ShowsNotes) : Graph(Graph), ShowsNotes(ShowsNotes) {}
  virtual ~TreeWriter() = default;

  virtual void beginNode(const NodeHead &Head) = 0;

  /// For the JSON alone: a string, and a number or a boolean.
  virtual void string(StringRef Key, StringRef Value) {}
  virtual void literal(StringRef Key, StringRef Value) {}
  /// For the text alone.
  virtual void text(const llvm::Twine &Text) {}

  /// For both, or with no key for the text alone. \p Label comes before the text form.
  virtual void type(StringRef Key, asg::QualType T, bool Desugar = true, StringRef Label = " ") = 0;
  virtual void reference(StringRef Key, const asg::Decl &D, StringRef Label = " ") = 0;
  virtual void address(StringRef Key, const asg::Decl &D) = 0;

  const asg::Context &Graph;
  const bool ShowsNotes;

protected:
  /// Ids count up in the order of first mention. A null \p Identity gets a new one every time.
  unsigned idOf(const void *Identity) {
    if (!Identity)
      return ++LastId;
    auto [Entry, IsNew] = Ids.try_emplace(Identity, LastId + 1);
    LastId += IsNew;
    return Entry->second;
  }

private:
  llvm::DenseMap<const void *, unsigned> Ids;
  unsigned LastId = 0;
};

/// Sends the whole tree to \p Writer, without recursion.
void describeTree(TreeWriter &Writer);
/// Sends only the given declarations at file scope.
void describeTree(TreeWriter &Writer, llvm::ArrayRef<asg::Decl *> Declarations);

/// Whether the preprocessor makes up the file. Places in it say nothing about the program and
/// differ between compilers, so the dumps show them all as its start.
bool isMadeUp(StringRef File);

/// A type as written, and without its outer sugar if that reads differently.
struct TypeSpellings {
  std::string Written, Desugared;
};
TypeSpellings spellingsOf(const asg::Context &Graph, asg::QualType T);

} // namespace sysu::dump
