// Questions that a declaration answers, alone or with its redeclarations.

#include "asg/Decl.h"

using namespace sysu;
using namespace sysu::asg;

const Attr *Decl::attr(AttrKind Wanted) const {
  for (const Attr *A : Attrs)
    if (A->Kind == Wanted)
      return A;
  return nullptr;
}

uint64_t Decl::requestedAlignment() const {
  uint64_t Largest = 0;
  for (const Attr *A : Attrs)
    if (A->Kind == AttrKind::Aligned)
      Largest = std::max<uint64_t>(Largest, A->Numbers.front());
  return Largest;
}

void Decl::redeclare(Decl &Earlier) {
  First = Earlier.First;
  Previous = First->Latest;
  First->Latest = this;
}

const FunctionDecl *FunctionDecl::definition() const {
  for (const Decl *D = First->Latest; D; D = D->Previous)
    if (cast<FunctionDecl>(D)->Body)
      return cast<FunctionDecl>(D);
  return nullptr;
}

bool FunctionDecl::hasInternalLinkage() const {
  return cast<FunctionDecl>(First)->Storage == StorageClass::Static;
}

bool FunctionDecl::isNoReturn() const {
  return functionType()->IsNoReturn || attr(AttrKind::C11NoReturn);
}

bool VarDecl::hasInternalLinkage() const {
  return First->IsAtFileScope && cast<VarDecl>(First)->Storage == StorageClass::Static;
}

const VarDecl *VarDecl::definition() const {
  const VarDecl *Tentative = nullptr;
  for (const Decl *D = First->Latest; D; D = D->Previous) {
    const auto *Variable = cast<VarDecl>(D);
    if (Variable->Init)
      return Variable;
    if (!Tentative && Variable->Storage != StorageClass::Extern)
      Tentative = Variable;
  }
  return Tentative;
}
