// Clang's nodes as ours, one for one. Each is converted once, so what Clang shares we share.
//
// A declaration is *declared* when something first names it, which gives it a node and a type, and
// *defined* when its place in the tree is reached, which gives it its children. What the graph
// cannot hold is reported and replaced, so that one run finds it all.

#pragma once

#include "asg/Context.h"
#include "from-clang/LocationMap.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

#define SYSU_DIAGNOSTICS "from-clang/Diagnostics.def"
#include "basic/DeclareDiagnostics.h"

namespace sysu {

class Converter {
public:
  Converter(const clang::ASTContext &Clang, asg::Context &Graph, LocationMap &Locations,
            DiagnosticEngine &Diags)
      : Clang(Clang), Graph(Graph), Locations(Locations), Diags(Diags) {}

  void convertUnit();

private:
  // Types.cpp.
  asg::QualType type(clang::QualType T);
  asg::QualType convertType(const clang::Type &T);
  asg::QualType convertBuiltin(const clang::BuiltinType &T);
  asg::QualType convertArray(const clang::ArrayType &T);
  asg::QualType convertFunction(const clang::FunctionType &T);
  asg::QualType convertAttributed(const clang::AttributedType &T);
  asg::QualType convertTag(const clang::TagType &T);
  asg::QualType unsupportedType(clang::QualType T);

  // Decls.cpp.
  void matchImplicitTypedefs();
  asg::Decl *declareAny(const clang::Decl &D);
  template <typename T> T *declare(const clang::Decl *D) {
    return D ? llvm::cast<T>(declareAny(*D)) : nullptr;
  }
  asg::Decl *makeDecl(const clang::Decl &D);
  void declareTag(asg::TagDecl &To, const clang::TagDecl &From);
  void declareValue(asg::ValueDecl &To, const clang::ValueDecl &From);
  void declareFunction(asg::FunctionDecl &To, const clang::FunctionDecl &From);
  asg::Decl *define(const clang::Decl &D);
  llvm::ArrayRef<asg::Decl *> defineAll(const auto &Declarations);
  llvm::ArrayRef<asg::Decl *> defineGroup(const clang::DeclStmt &Group);
  void completeRecord(asg::RecordDecl &To, const clang::RecordDecl &From);
  void completeEnum(asg::EnumDecl &To, const clang::EnumDecl &From);

  // Attrs.cpp.
  llvm::ArrayRef<asg::Attr *> attributes(llvm::ArrayRef<const clang::Attr *> From, bool OfBuiltin);
  void convertArguments(asg::Attr &To, const clang::Attr &From);

  // Stmts.cpp.
  asg::Stmt *stmt(const clang::Stmt *S);
  asg::Stmt *convertChainedStmt(const clang::Stmt &S);
  asg::Stmt *convertCompound(const clang::CompoundStmt &S);
  asg::Stmt *convertAsm(const clang::GCCAsmStmt &S);
  template <typename T, typename... Fields> T *makeStmt(const clang::Stmt &From, Fields... Values) {
    return Graph.stmt<T>(Locations.convert(From.getSourceRange()), Values...);
  }

  // Exprs.cpp.
  asg::Expr *expr(const clang::Expr *E);
  template <typename T> T *exprAs(const clang::Expr *E) {
    return llvm::dyn_cast_if_present<T>(expr(E));
  }
  llvm::ArrayRef<asg::Expr *> exprs(llvm::ArrayRef<const clang::Expr *> List);
  asg::Expr *convertExpr(const clang::Expr &E);
  asg::Expr *convertLiteral(const clang::Expr &E);
  asg::Expr *convertInitialiser(const clang::Expr &E);
  asg::Expr *convertExtension(const clang::Expr &E);
  asg::Expr *convertName(const clang::DeclRefExpr &E);
  asg::Expr *convertUnary(const clang::UnaryOperator &E);
  asg::Expr *convertBinary(const clang::BinaryOperator &E);
  asg::Expr *convertCast(const clang::CastExpr &E);
  asg::Expr *convertConstant(const clang::ConstantExpr &E);
  asg::Expr *convertTrait(const clang::UnaryExprOrTypeTraitExpr &E);
  asg::Expr *convertOffsetOf(const clang::OffsetOfExpr &E);
  asg::Expr *convertGeneric(const clang::GenericSelectionExpr &E);
  asg::Expr *convertAtomic(const clang::AtomicExpr &E);
  asg::Expr *unsupportedExpr(const clang::Expr &E, const llvm::Twine &What);
  template <typename T, typename... Fields> T *makeExpr(const clang::Expr &From, Fields... Values) {
    return Graph.expr<T>(Locations.convert(From.getSourceRange()),
                         Locations.convert(From.getExprLoc()), type(From.getType()), Values...);
  }

  void unsupported(clang::SourceLocation Loc, const llvm::Twine &What) {
    Diags.report(Locations.convert(Loc), diag::err_clang_unsupported) << What;
  }

  const clang::ASTContext &Clang;
  asg::Context &Graph;
  LocationMap &Locations;
  DiagnosticEngine &Diags;

  llvm::DenseMap<const clang::Type *, asg::QualType> Types;
  llvm::DenseMap<const clang::Decl *, asg::Decl *> Decls;
  llvm::DenseMap<const clang::Expr *, asg::Expr *> Exprs;
  llvm::DenseSet<const clang::Decl *> Defined;
  /// Some definitions, such as those in a prototype, are in no list of declarations.
  std::vector<const clang::TagDecl *> TagDefinitions;
  /// Where to report a type, which has no place of its own. An expression stands for its location.
  llvm::PointerUnion<const clang::Decl *, const clang::Expr *> Current;
};

} // namespace sysu
