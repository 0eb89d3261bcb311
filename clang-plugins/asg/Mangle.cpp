#include "asg/Mangle.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace sysu::asg;

namespace {

struct Mangler {
  std::string Text;
  /// The compound types met so far; a repeat is written as its number.
  llvm::SmallVector<QualType> Seen = {};

  void name(StringRef Name) { Text += llvm::utostr(Name.size()) + Name.str(); }

  void parameters(const FunctionType &Function) {
    const auto *Prototype = dyn_cast<FunctionProtoType>(&Function);
    if (!Prototype)
      return;
    for (QualType Parameter : Prototype->Parameters)
      type(Parameter);
    if (Prototype->IsVariadic || Prototype->Parameters.empty())
      Text += Prototype->IsVariadic ? 'z' : 'v';
  }

  void compound(const Type &T) {
    if (const auto *Tag = dyn_cast<TagType>(&T)) {
      const TagDecl &D = *Tag->Declaration;
      name(D.NamingTypedef ? D.NamingTypedef->name() : D.name());
    } else if (const auto *Function = dyn_cast<FunctionType>(&T)) {
      Text += 'F';
      type(Function->Result);
      parameters(*Function);
      Text += 'E';
    } else if (const auto *Array = dyn_cast<ArrayType>(&T)) {
      const auto *Bounded = dyn_cast<ConstantArrayType>(Array);
      Text += "A" + (Bounded ? llvm::utostr(Bounded->Size) : "") + "_";
      type(Array->Element);
    } else {
      Text += T.isPointer() ? "P" : T.isComplex() ? "C" : "U7_Atomic";
      type(T.isPointer()   ? T.pointee()
           : T.isComplex() ? cast<ComplexType>(T).Element
                           : cast<AtomicType>(T).Value);
    }
  }

  /// \p T is canonical.
  void type(QualType T) {
    static constexpr const char *Builtins[] = {"v", "b",     "c", "a", "h", "s", "t",
                                               "i", "j",     "l", "m", "x", "y", "n",
                                               "o", "DF16_", "f", "d", "e", "g"};
    if (isa<BuiltinType>(T.type()) && !T.qualifiers()) {
      Text += Builtins[static_cast<unsigned>(T->builtinKind())];
      return;
    }
    if (size_t Index = llvm::find(Seen, T) - Seen.begin(); Index < Seen.size()) {
      Text += "S" + (Index ? llvm::toString(llvm::APInt(64, Index - 1), 36, false) : "") + "_";
      return;
    }
    for (auto [Bit, Letter] : {std::pair(Restrict, 'r'), {Volatile, 'V'}, {Const, 'K'}})
      if (T.qualifiers() & Bit)
        Text += Letter;
    if (T.qualifiers())
      type(T.type());
    else
      compound(*T.type());
    Seen.push_back(T);
  }
};

} // namespace

std::string sysu::asg::mangledName(const FunctionDecl &Function) {
  Mangler M{Function.hasInternalLinkage() ? "_ZL" : "_Z"};
  M.name(Function.name());
  M.parameters(*Function.Ty.canonical()->as<FunctionType>());
  return M.Text;
}
