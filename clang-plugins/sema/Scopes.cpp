#include "sema/Scopes.h"

using namespace sysu;
using namespace sysu::asg;

static void *&slotOf(const Decl &D) {
  if (isa<TagDecl>(D))
    return D.Name->TagBinding;
  return isa<LabelDecl>(D) ? D.Name->LabelBinding : D.Name->Binding;
}

void Scopes::bind(Decl &D) {
  void *&Slot = slotOf(D);
  Slot = &Stack.emplace_back(Binding{&D, static_cast<Binding *>(Slot), depth()});
}

void Scopes::popTo(size_t Size) {
  for (; Stack.size() > Size; Stack.pop_back())
    slotOf(*Stack.back().Declaration) = Stack.back().Shadowed;
}

void Scopes::leave() {
  popTo(Starts.back());
  Starts.pop_back();
}

Decl *Scopes::nearest(StringRef Name, llvm::function_ref<bool(const Decl &)> Fits) const {
  SpellingGuess Guess(Name);
  for (const Binding &B : llvm::reverse(Stack))
    if (Fits(*B.Declaration))
      Guess.offer(*B.Declaration);
  return Guess.best();
}

void SpellingGuess::offer(Decl &Candidate) {
  if (!Candidate.Name || Distance == 0)
    return;
  unsigned Edits = Written.edit_distance(Candidate.name(), /*AllowReplacements=*/true, Distance);
  if (Edits < Distance) {
    Distance = Edits;
    Best = &Candidate;
  }
}
