// Declaring the functions that need no declaration: the builtins, and SysY's library.

#include "sema/Sema.h"

#include "llvm/ADT/StringSwitch.h"

using namespace sysu;

/// Reads a type as Builtins.def writes it: qualifiers, a name, stars.
static QualType readType(Context &Ctx, StringRef Text) {
  Text = Text.trim();
  if (Text.consume_back("restrict"))
    return readType(Ctx, Text).with(Restrict);
  if (Text.consume_back("*"))
    return Ctx.pointerTo(readType(Ctx, Text));
  if (Text.consume_front("const "))
    return readType(Ctx, Text).with(Const);
  if (Text.consume_front("volatile "))
    return readType(Ctx, Text).with(Volatile);
  if (Text.consume_front("_Complex "))
    return Ctx.complexOf(readType(Ctx, Text));
  if (Text == "__size_t")
    return Ctx.sizeType();
  if (Text == "va_list")
    return Ctx.vaListType()->isArray() ? Ctx.arrayDecayed(Ctx.vaListType()) : Ctx.vaListType();
  auto Kind = BuiltinKind::Void;
  while (nameOf(Kind) != Text)
    Kind = static_cast<BuiltinKind>(std::to_underlying(Kind) + 1);
  return Ctx.builtin(Kind);
}

static QualType readSignature(Context &Ctx, StringRef Text) {
  bool IsNoReturn = Text.consume_back(" noreturn");
  auto [ResultText, List] = Text.drop_back().split('(');
  QualType Result = readType(Ctx, ResultText);
  if (List.empty())
    return Ctx.functionWithoutPrototype(Result);
  bool IsVariadic = List.consume_back(", ...");
  SmallVector<QualType> Parameters;
  if (List != "void")
    for (StringRef Parameter : llvm::split(List, ','))
      Parameters.push_back(readType(Ctx, Parameter));
  return Ctx.function(Result, Parameters, IsVariadic, IsNoReturn);
}

/// Arrays of any rank may be passed, hence `void *`.
static const char *sysYSignature(StringRef Name) {
  return llvm::StringSwitch<const char *>(Name)
      .Cases({"getint", "getch"}, "int (void)")
      .Case("getfloat", "float (void)")
      .Cases({"getarray", "getfarray"}, "int (void *)")
      .Cases({"putint", "putch"}, "void (int)")
      .Case("putfloat", "void (float)")
      .Cases({"putarray", "putfarray"}, "void (int, const void *)")
      .Case("putf", "void (const char *, ...)")
      .Cases({"starttime", "stoptime"}, "void (void)")
      .Default(nullptr);
}

FunctionDecl *Sema::implicitFunction(Identifier &Name, SourceLocation Loc, QualType T) {
  auto *Implicit = Ctx.decl<FunctionDecl>(SourceRange(Loc), Loc, &Name, T, StorageClass::Extern);
  Implicit->IsImplicit = Implicit->IsAtFileScope = true;
  Implicit->HasWrittenPrototype = T->is<FunctionProtoType>();
  return Implicit;
}

QualType Sema::assumedType(const Identifier &Name) {
  // Taken as an `int`, the pointer that `malloc` or `strchr` returns would be cut in half.
  BuiltinID ID = findBuiltin(("__builtin_" + Name.name()).str());
  if (Ctx.Language.KnowsLibrary &&
      (infoOf(ID).Kind == BuiltinInfo::Library || ID == BuiltinID::Alloca))
    return readSignature(Ctx, infoOf(ID).Signature);
  return Ctx.functionWithoutPrototype(Ctx.intType());
}

FunctionDecl *Sema::findBuiltinFunction(Identifier &Name, SourceLocation Loc) {
  if (FunctionDecl *Known = Builtins.lookup(&Name))
    return Known;
  BuiltinID ID = findBuiltin(Name.name());
  const char *Signature = Ctx.Language.SysY ? sysYSignature(Name.name()) : nullptr;
  if (ID != BuiltinID::None)
    Signature = infoOf(ID).Kind == BuiltinInfo::Atomic ? "void ()" : infoOf(ID).Signature;
  if (!Signature)
    return nullptr;
  FunctionDecl *Builtin = implicitFunction(Name, Loc, readSignature(Ctx, Signature));
  Builtin->Builtin = ID;
  return Builtins[&Name] = Builtin;
}
