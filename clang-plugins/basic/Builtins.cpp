#include "basic/Builtins.h"

#include "llvm/ADT/STLExtras.h"

using namespace sysu;
using llvm::StringRef;

static constexpr BuiltinInfo Table[] = {
    {BuiltinInfo::Compiler, "", ""},
#define BUILTIN(ID, NAME, TYPE) {BuiltinInfo::Compiler, NAME, TYPE},
#define LIBRARY(ID, NAME, TYPE) {BuiltinInfo::Library, "__builtin_" NAME, TYPE},
#define SYNC(ID, NAME) {BuiltinInfo::Sync, NAME, "void ()"},
#define ATOMIC(ID, NAME, FORM) {BuiltinInfo::Atomic, NAME, FORM},
#include "basic/Builtins.def"
};

const BuiltinInfo &sysu::infoOf(BuiltinID ID) { return Table[static_cast<unsigned>(ID)]; }

BuiltinID sysu::findBuiltin(StringRef Name) {
  if (!Name.starts_with("__"))
    return BuiltinID::None;
  if (auto [Stem, Size] = Name.rsplit('_');
      Name.starts_with("__sync_") && llvm::is_contained({"1", "2", "4", "8", "16"}, Size))
    Name = Stem;
  const auto *Found = llvm::find_if(Table, [&](const BuiltinInfo &B) { return B.Name == Name; });
  return static_cast<BuiltinID>(Found == std::end(Table) ? 0 : Found - Table);
}

bool sysu::isBuiltinName(StringRef Name) {
  return findBuiltin(Name) != BuiltinID::None ||
         llvm::is_contained({"__builtin_choose_expr", "__builtin_offsetof",
                             "__builtin_types_compatible_p", "__builtin_va_arg"},
                            Name);
}
