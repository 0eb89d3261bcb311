// The lowering of a translation unit: its symbols, and what its functions share.
//
// A definition that other files can see is always lowered. Any other waits until live code names
// it.

#pragma once

#include "irgen/Aliasing.h"
#include "irgen/Convention.h"
#include "irgen/IRGen.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

#include <vector>

namespace llvm {
class TargetLibraryInfoImpl;
} // namespace llvm

namespace sysu::irgen {

class DebugInfo;
class FunctionLowering;

class ModuleLowering {
public:
  ModuleLowering(Context &Graph, const IRGenOptions &Options, llvm::Module &M,
                 DiagnosticEngine &Diags);
  ~ModuleLowering();
  void run();

  Context &Graph;
  const LangOptions &Language;
  const IRGenOptions &Options;
  llvm::Module &M;
  DiagnosticEngine &Diags;
  TypeLowering Types;
  Aliasing Aliases;
  std::unique_ptr<Convention> ABI;
  /// Null without -g.
  std::unique_ptr<DebugInfo> Debug;

  /// The values of `const` numbers; null for one that is not known.
  llvm::DenseMap<const ValueDecl *, Constant *> NamedConstants;

  /// A function, or a variable of static or thread storage.
  Address addressOf(const ValueDecl &D);
  /// The definition of \p Function's symbol in this file, or null.
  const FunctionDecl *definitionOf(const FunctionDecl &Function);
  void defineStaticLocal(const VarDecl &Variable, FunctionLowering &Owner);
  /// A StringLiteral, or a CompoundLiteralExpr at file scope.
  Address addressOfLiteral(const Expr &Literal);
  /// Read-only data whose address means nothing.
  Address constantData(Constant *Data, Align Alignment, const llvm::Twine &Name);

  /// The type that a function is defined with: `f() {}` takes no arguments, unlike `f();`.
  const FunctionType &typeOfDefinition(const FunctionDecl &Function);
  /// Refuses an argument that is too large for LLVM to copy.
  void checkStackArguments(const Signature &Sig, SourceLocation Loc);

private:
  /// What the linker knows by one name. Through asm labels, several entities may share it.
  struct Symbol {
    const ValueDecl *Definition = nullptr;
    llvm::GlobalValue *Global = nullptr;
    Align Alignment;
    bool IsRequired = false;
    /// It is in the queue, or has been defined.
    bool IsScheduled = false;
  };
  using NamedSymbol = llvm::StringMapEntry<Symbol>;

  // ModuleLowering.cpp.
  void collectDefinition(const ValueDecl &D);
  void defineScheduled();
  void tidyUp();
  void addModuleFlags();

  // Symbols.cpp.
  NamedSymbol &symbolOf(const ValueDecl &D);
  bool isLibraryName(StringRef Name);
  bool isInternal(const ValueDecl &D) const;
  bool isInlineOnly(const ValueDecl &D) const;
  llvm::GlobalValue *reference(NamedSymbol &Named, const ValueDecl &D);
  llvm::GlobalValue *declare(StringRef Name, const ValueDecl &D, Align &Alignment);
  llvm::GlobalVariable *declareVariable(const VarDecl &Variable, const llvm::Twine &Name);
  void define(Symbol &S);
  void defineAlias(llvm::GlobalAlias &Alias, const Attr &Target);
  void defineFunction(llvm::Function &F, const FunctionDecl &Function);
  void defineVariable(llvm::GlobalVariable &Global, const VarDecl &Variable,
                      FunctionLowering *Owner);
  llvm::GlobalValue::LinkageTypes linkageOfDefinition(const ValueDecl &D) const;
  void setBinding(llvm::GlobalValue &Global, const ValueDecl &D, bool IsDefinition) const;
  void placeInSection(llvm::GlobalObject &Global, const ValueDecl &D);

  // FunctionAttributes.cpp.
  void addDeclarationAttributes(llvm::Function &F, const FunctionDecl &Function,
                                const Signature &Sig) const;
  void addDefinitionAttributes(llvm::Function &F, const FunctionDecl &Function);
  llvm::AttrBuilder commonAttributes() const;

  llvm::AttrBuilder CommonAttributes;
  llvm::StringMap<Symbol> Symbols;
  llvm::DenseMap<const Decl *, NamedSymbol *> SymbolOfEntity;
  /// In the order of the source.
  std::vector<NamedSymbol *> Definitions;
  std::vector<Symbol *> Queue;
  llvm::DenseMap<const void *, Address> LocalsAndLiterals;
  llvm::DenseMap<Constant *, llvm::GlobalVariable *> Constants;
  std::vector<llvm::GlobalValue *> KeptByCompiler, KeptByLinker;
  std::unique_ptr<llvm::TargetLibraryInfoImpl> Library;
};

} // namespace sysu::irgen
