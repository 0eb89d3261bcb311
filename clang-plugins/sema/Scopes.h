// The names in scope. Each identifier points at its innermost binding, so a lookup is one load;
// the bindings form a stack, and leaving a scope pops its own.

#pragma once

#include "asg/Decl.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <deque>
#include <vector>

namespace sysu {

class Scopes {
public:
  struct Binding {
    asg::Decl *Declaration;
    Binding *Shadowed;
    unsigned Depth;
  };

  /// 0 is the file.
  unsigned depth() const { return Starts.size(); }
  void enter() { Starts.push_back(Stack.size()); }
  /// Calls \p Visit on what the innermost scope declares, in order.
  template <typename Visitor> void forEachInInnermost(Visitor Visit) const {
    for (size_t Index = Starts.empty() ? 0 : Starts.back(); Index < Stack.size(); ++Index)
      Visit(*Stack[Index].Declaration);
  }
  void leave();
  /// Puts \p D in the innermost scope, in the name space of its kind.
  void bind(asg::Decl &D);

  static Binding *ordinary(const Identifier &Name) { return static_cast<Binding *>(Name.Binding); }
  static Binding *tag(const Identifier &Name) { return static_cast<Binding *>(Name.TagBinding); }
  /// Only labels that `__label__` declares are here.
  static Binding *label(const Identifier &Name) {
    return static_cast<Binding *>(Name.LabelBinding);
  }
  /// What \p B binds, if it is in the innermost scope.
  asg::Decl *inInnermost(const Binding *B) const {
    return B && B->Depth == depth() ? B->Declaration : nullptr;
  }

  /// The declaration in scope that \p Name is most likely a misspelling of, or null.
  asg::Decl *nearest(llvm::StringRef Name, llvm::function_ref<bool(const asg::Decl &)> Fits) const;

  ~Scopes() { popTo(0); }

private:
  void popTo(size_t Size);

  std::deque<Binding> Stack;
  std::vector<size_t> Starts;
};

/// Finds, among the declarations offered, the one whose name is nearest to a misspelled one.
class SpellingGuess {
public:
  explicit SpellingGuess(llvm::StringRef Written)
      : Written(Written), Distance((Written.size() + 1) / 3 + 1) {}

  void offer(asg::Decl &Candidate);
  asg::Decl *best() const { return Best; }

private:
  llvm::StringRef Written;
  unsigned Distance;
  asg::Decl *Best = nullptr;
};

} // namespace sysu
