// Semantic analysis. The parser calls one function for each construct that it has read; the
// function checks the construct against the rules of C and builds its nodes.
//
// A function that has reported an error returns null, and given a null part returns null silently.

#pragma once

#include "lex/Token.h"
#include "sema/Diagnostics.h"
#include "sema/Scopes.h"
#include "sema/Syntax.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace sysu {

// Nearly every word here names a node.
using namespace asg;

/// Why a value is converted as if by assignment. The order is that of the messages' %select.
enum class Assigning : uint8_t { Assignment, Argument, Return, Initialiser };

/// How a tag is mentioned: `struct S x;`, `struct S;` or `struct S {`.
enum class TagUse : uint8_t { Reference, Declaration, Definition };

/// A point past which no jump may go inwards: a variable array, a cleanup, a statement expression.
struct JumpBarrier {
  const JumpBarrier *Outer;
  SourceLocation Loc;
  enum Reason : uint8_t { VariableArray, Cleanup, StatementExpression } Why;
};

class Sema {
public:
  Sema(Context &Ctx, DiagnosticEngine &Diags);

  Context &Ctx;
  DiagnosticEngine &Diags;
  Report report(SourceLocation Loc, const DiagnosticInfo &Info) {
    return {Ctx, Diags.report(Loc, Info)};
  }

  //===--- Sema.cpp: scopes and the translation unit ---===//

  /// Opens a scope for as long as it lives.
  class Scope {
  public:
    explicit Scope(Sema &S) : S(S), Barrier(S.Barrier) { S.Names.enter(); }
    ~Scope() { S.leaveScope(Barrier); }

  private:
    Sema &S;
    const JumpBarrier *Barrier;
  };

  /// Says, for as long as it lives, whether the expressions being read will be evaluated.
  class Evaluation {
  public:
    Evaluation(Sema &S, bool IsEvaluated)
        : S(S), WasUnevaluated(std::exchange(S.IsUnevaluated, !IsEvaluated)),
          HadTemporaries(std::exchange(S.HasTemporaries, false)) {}
    ~Evaluation() {
      S.IsUnevaluated = WasUnevaluated;
      S.HasTemporaries = HadTemporaries;
    }

  private:
    Sema &S;
    bool WasUnevaluated, HadTemporaries;
  };

  Scopes &scopes() { return Names; }
  bool isEvaluated() const { return !IsUnevaluated; }
  static TypedefDecl *findTypedef(const Identifier &Name) {
    Scopes::Binding *B = Scopes::ordinary(Name);
    return B ? dyn_cast<TypedefDecl>(B->Declaration) : nullptr;
  }
  /// What the innermost scope has declared.
  ArrayRef<Decl *> declaredInScope();
  void pragma(SourceLocation Loc, ArrayRef<Token> Tokens);
  void finishTranslationUnit();

  //===--- DeclaratorTypes.cpp: from specifiers and declarators to types ---===//

  QualType useTypedef(TypedefDecl &Typedef, SourceLocation Loc);
  /// Reports a name that stands where a type must.
  void unknownTypeName(Identifier &Name, SourceLocation Loc);
  QualType typeOfExpression(Expr *E);
  QualType atomicType(QualType Value, SourceLocation Loc);
  /// Sets Spec.Type. \p Next is where a missing type is reported.
  void finishSpecifiers(DeclSpec &Spec, SourceLocation Next);
  /// Never null: after an error \p D is marked invalid, and the type is one to go on with.
  QualType typeOf(Declarator &D, bool IsDefinition = false);
  QualType typeName(Declarator &D);

  //===--- Declarations.cpp, Redeclarations.cpp, Functions.cpp ---===//

  /// Declares a typedef, function or variable.
  Decl *declare(Declarator &D, bool HasInitialiser);
  /// Declares and initialises an `__auto_type`.
  Decl *declareDeduced(Declarator &D, ParsedInit *Init);
  /// \p Init is null if it had errors.
  void initialise(Decl &D, ParsedInit *Init);
  void leaveUninitialised(Decl &D);
  /// Specifiers with no declarator. Returns the tag that they declare.
  Decl *declareNothing(const DeclSpec &Spec);
  Decl *staticAssertion(SourceRange Range, Expr *Condition, StringLiteral *Message);
  void fileScopeAsm(SourceRange Range, StringLiteral *Text);
  void emptyDeclaration(SourceLocation Loc);

  ParmVarDecl *declareParameter(Declarator &D);
  /// A name in the list of an old-style definition, and its declaration before the body.
  ParmVarDecl *nameParameter(Identifier &Name, SourceLocation Loc);
  void declareOldStyleParameter(const DeclaratorStep &Step, Declarator &D);
  FunctionDecl *declareDefinition(Declarator &D);
  /// Both are called inside the scope that the parameters and the body share.
  void startBody(const DeclaratorStep &Step);
  void finishBody(CompoundStmt &Body);

  //===--- Tags.cpp, Enums.cpp ---===//

  /// The tag, and whether this mention declares it. \p Fixed is the type in `enum E : T`.
  std::pair<TagDecl *, bool> tag(const Token &Keyword, Identifier *Name, SourceLocation NameLoc,
                                 TagUse Use, const ParsedAttrs &Attrs, QualType Fixed = {});
  void startTagBody(TagDecl &Tag, unsigned PackAlignment);
  void declareField(Declarator &D, Expr *Width);
  void declareAnonymousMember(const DeclSpec &Spec);
  void declareEnumerator(Identifier &Name, SourceLocation Loc, Expr *Value,
                         const ParsedAttrs &Attrs);
  void finishTagBody(SourceLocation RightBrace, const ParsedAttrs &Attrs);

  //===--- Statements.cpp, Jumps.cpp ---===//

  /// \p IsResult: it ends a statement expression.
  Expr *expressionStatement(Expr *E, bool IsResult = false);
  /// An error is reported at \p Keyword.
  Expr *condition(SourceLocation Keyword, Expr *E);
  Stmt *returnStatement(SourceLocation Loc, Expr *Value);
  Stmt *attributedStatement(SourceLocation Begin, const ParsedAttrs &Attrs, Stmt *Body);
  void checkForDeclarations(const DeclStmt &Init);
  /// Returns the condition, converted. Each is matched by finishSwitch, even if that is null.
  Expr *startSwitch(Expr *Condition);
  void finishSwitch();
  /// These two leave the node's body and end to the parser.
  CaseStmt *caseLabel(SourceLocation Loc, Expr *Low, Expr *High);
  DefaultStmt *defaultLabel(SourceLocation Loc);

  LabelDecl *declareLocalLabel(SourceLocation Begin, Identifier &Name, SourceLocation Loc);
  LabelStmt *defineLabel(Identifier &Name, SourceLocation Loc, const ParsedAttrs &Attrs);
  Stmt *gotoStatement(SourceLocation Loc, Identifier &Name, SourceLocation NameLoc);
  Stmt *indirectGoto(SourceLocation Loc, Expr *Target);
  AddrLabelExpr *labelAddress(SourceLocation Loc, Identifier &Name, SourceLocation NameLoc);
  /// Called inside the statement expression's scope; false outside a function.
  bool startStatementExpression(SourceLocation Loc);

  /// Checks one operand of an `asm` statement and converts its value.
  Expr *asmOperand(const StringLiteral &Constraint, Expr *Value, bool IsOutput);

  //===--- Primary.cpp ---===//

  Expr *number(const Token &Tok);
  Expr *character(const Token &Tok);
  StringLiteral *string(ArrayRef<Token> Pieces);
  Expr *functionName(const Token &Tok);
  Expr *name(Identifier &Name, SourceLocation Loc, bool IsCalled);
  Expr *parentheses(SourceRange Range, Expr *E);
  Expr *statementExpression(SourceRange Range, CompoundStmt *Body);
  Expr *genericSelection(SourceRange Range, Expr *Controlling,
                         ArrayRef<GenericAssociation> Associations,
                         ArrayRef<SourceLocation> TypeLocs);
  Expr *chooseExpression(SourceRange Range, Expr *Condition, Expr *Then, Expr *Else);
  Expr *typesCompatible(SourceRange Range, QualType Left, QualType Right);

  //===--- Postfix.cpp, Calls.cpp, BuiltinCalls.cpp, AtomicCalls.cpp ---===//

  Expr *subscript(Expr *Left, Expr *Right, SourceLocation RightBracket, bool IsAddressed);
  Expr *member(Expr *Base, const Token &Operator, Identifier &Name, SourceLocation NameLoc);
  Expr *offsetOf(SourceRange Range, QualType Base, ArrayRef<Designator> Path);
  Expr *compoundLiteral(SourceLocation Begin, QualType T, ParsedInit &Init);
  Expr *call(Expr *Callee, llvm::MutableArrayRef<Expr *> Arguments, SourceLocation RightParen);
  Expr *vaArg(SourceRange Range, Expr *List, QualType T, SourceLocation TypeLoc);

  //===--- Unary.cpp, Binary.cpp, Conditional.cpp ---===//

  Expr *unary(UnaryOp Op, SourceLocation Loc, Expr *Operand);
  /// One of \p Operand and \p T is given.
  Expr *sizeOrAlignment(Trait Which, SourceRange Range, Expr *Operand, QualType T);
  Expr *explicitCast(SourceLocation Begin, QualType To, Expr *Operand);
  Expr *binary(BinaryOp Op, SourceLocation Loc, Expr *Left, Expr *Right);
  Expr *compoundAssignment(BinaryOp Op, SourceLocation Loc, Expr *Left, Expr *Right);
  Expr *conditional(Expr *Condition, SourceLocation Loc, Expr *Then, Expr *Else);
  /// `Common ?: Else`.
  Expr *binaryConditional(Expr *Common, SourceLocation Loc, Expr *Else);

  //===--- Conversions.cpp, Assignment.cpp: for the other parts of semantic analysis ---===//

  /// \p E as a \p To. Two implicit casts of one kind in a row become one.
  Expr *convert(Expr *E, QualType To, CastKind Kind);
  /// The value of \p E: an object is read, and an array or a function becomes a pointer.
  Expr *value(Expr *E) { return E && (E->isObject() || !E->Ty->isScalar()) ? valueSlow(E) : E; }
  /// The value after the integer promotions.
  Expr *promote(Expr *E);
  /// The value after the default argument promotions.
  Expr *promoteArgument(Expr *E);
  /// The usual arithmetic conversions; null if an operand is not arithmetic. With \p KeepLeft only
  /// the right operand is converted.
  QualType balance(Expr *&Left, Expr *&Right, bool KeepLeft = false);
  /// The cast that takes the scalar \p E to \p To. If it takes two, \p E gets the first.
  CastKind scalarCast(Expr *&E, QualType To);
  Expr *convertScalar(Expr *E, QualType To);
  Expr *convertForAssignment(Expr *E, QualType To, Assigning Why, SourceLocation Loc = {});
  /// Whether \p E may be assigned to; reports why not.
  bool checkModifiable(const Expr &E, SourceLocation Loc);
  bool checkPointerArithmetic(const Expr &Pointer, SourceLocation Loc);
  /// The value of an expression that must be an integer constant.
  std::optional<llvm::APSInt> integerConstant(Expr *&E);
  Expr *markConstant(Expr *E, bool ShowsValue);
  /// Reports \p Info, with \p T as its argument, if \p T is incomplete.
  bool requireComplete(QualType T, SourceLocation Loc, const DiagnosticInfo &Info);
  /// The fields that lead to the member \p Name, through anonymous members; empty after an error.
  SmallVector<FieldDecl *, 2> findMember(QualType Record, Identifier &Name, SourceLocation Loc);

  //===--- Attributes.cpp ---===//

  static bool isCallingConvention(StringRef Name);
  /// The attributes that change a type and not a declaration.
  QualType applyTypeAttrs(QualType T, const ParsedAttrs &Attrs);
  void applyAttrs(Decl &D, ArrayRef<ParsedAttr> Attrs);
  void applyAttrs(Decl &D, const Declarator &From);
  void inheritAttrs(Decl &D);

private:
  struct Switch {
    QualType Ty;
    const JumpBarrier *Barrier;
    struct Case {
      llvm::APSInt Low, High;
      const Expr *Label;
      size_t Order;
    };
    std::vector<Case> Cases = {};
    SourceLocation Default = {};
  };

  struct Jump {
    SourceLocation Loc;
    LabelDecl *Target;
    const JumpBarrier *Barrier;
  };

  struct LocalRecord {
    VarDecl *Variable;
    size_t ReturnsBefore;
    unsigned Depth;
  };

  /// What is known of the function whose body is being read.
  struct FunctionState {
    FunctionDecl *Declaration = nullptr;
    llvm::MapVector<Identifier *, LabelDecl *> Labels;
    llvm::DenseMap<const LabelDecl *, const JumpBarrier *> LabelBarriers;
    std::vector<Jump> Jumps;
    std::vector<Switch> Switches;
    std::vector<LabelDecl *> AddressedLabels;
    llvm::SmallMapVector<const JumpBarrier *, SourceLocation, 1> IndirectJumps;
    /// In a function that returns a record: each return, and the local records in scope.
    std::vector<ReturnStmt *> Returns;
    std::vector<LocalRecord> LocalRecords;
  };

  /// A structure, union or enumeration whose braces are open.
  struct OpenTag {
    TagDecl *Tag;
    /// That of the scope around it: a prototype inside the braces has a deeper one.
    unsigned Depth;
    SmallVector<Decl *, 16> Members = {};
    llvm::DenseMap<Identifier *, FieldDecl *> FieldNames{0};
    const EnumConstantDecl *LastEnumerator = nullptr;
  };

  // Sema.cpp
  void leaveScope(const JumpBarrier *Outer);
  /// Lists \p D in the tag or the file that it is written in.
  void addToEnclosing(Decl &D);
  void applyPragmas(ValueDecl &D);
  void noteDeclared(const Decl &D);
  void chooseBoolSpelling(); // BoolSpelling.cpp

  // Overloads.cpp
  static bool isOverloaded(const Decl &D);
  /// The function in scope that has the name and parameters of \p New, or null.
  static Decl *findSameOverload(const FunctionDecl &New);
  /// Makes \p Name denote the function that fits best; false after an error.
  bool resolveOverload(DeclRefExpr &Name, ArrayRef<Expr *> Arguments);

  // DeclaratorTypes.cpp
  QualType qualify(QualType T, unsigned Qualifiers, SourceLocation Loc);
  QualType boundedArray(QualType Element, const llvm::APSInt &Bound, BracketModifiers Modifiers,
                        SourceLocation Loc);
  QualType arrayType(QualType Element, const Declarator &D, const DeclaratorStep &Step);
  QualType functionType(QualType Result, const DeclaratorStep &Step);
  /// \p T with its variable bounds folded, as GNU C allows; null if one is not constant.
  QualType foldBounds(QualType T);
  static SourceRange rangeOf(const Declarator &D);

  // Declarations.cpp, Redeclarations.cpp, Functions.cpp
  TypedefDecl *declareTypedef(Declarator &D, QualType T);
  VarDecl *declareVariable(Declarator &D, QualType T, bool HasInitialiser);
  FunctionDecl *declareFunction(Declarator &D, QualType T, bool IsDefinition);
  QualType requireFixedBounds(QualType T, Declarator &D);
  QualType oldStyleType(const FunctionType &Written, const DeclaratorStep &Step);
  bool mayInitialise(VarDecl &Variable, const ParsedInit &Init);
  void checkStaticInitialiser(const Expr &Init);
  /// Checks \p New against earlier declarations of its name, chains it to them, and binds it.
  void introduce(Decl &New);
  Decl *findLinked(Identifier &Name);
  bool mergeTypedef(TypedefDecl &New, TypedefDecl &Old);
  bool mergeVariable(VarDecl &New, VarDecl &Old, bool IsOldVisible);
  bool mergeFunction(FunctionDecl &New, FunctionDecl &Old, bool IsOldVisible);
  /// Reports \p Info of \p New's name and points at \p Old. Always false.
  bool conflict(const Decl &New, const Decl &Old, const DiagnosticInfo &Info);
  bool conflictingTypes(const Decl &New, QualType NewType, const Decl &Old, QualType OldType);

  // Tags.cpp, Enums.cpp
  TagDecl *newTag(const Token &Keyword, Identifier *Name, SourceLocation NameLoc);
  Expr *checkBitField(const Declarator &D, QualType T, Expr *Width);
  void addFieldNames(FieldDecl &Field);
  void finishRecord(RecordDecl &Record);
  void fixEnumType(EnumDecl &Enum, QualType Fixed);
  void finishEnum(EnumDecl &Enum);

  // Statements.cpp, Jumps.cpp
  Expr *fullExpression(Expr *E);
  Expr *caseValue(Expr *E, llvm::APSInt &Value);
  Switch *enclosingSwitch(SourceLocation Loc, StringRef Keyword);
  void settleReturnSlots();
  LabelDecl &findLabel(Identifier &Name, SourceLocation Loc);
  void addBarrier(SourceLocation Loc, JumpBarrier::Reason Why);
  bool checkJump(SourceLocation Loc, const JumpBarrier *From, const JumpBarrier *To);
  void checkJumps();

  // Primary.cpp, Builtins.cpp
  FunctionDecl *implicitFunction(Identifier &Name, SourceLocation Loc, QualType T);
  /// The type of a function that is called without a declaration.
  QualType assumedType(const Identifier &Name);
  FunctionDecl *findBuiltinFunction(Identifier &Name, SourceLocation Loc);
  Decl *undeclaredName(Identifier &Name, SourceLocation Loc, bool IsCalled);
  void markUse(Decl &D, SourceLocation Loc);
  void markEvaluated(Stmt &S);

  // Calls.cpp, BuiltinCalls.cpp, AtomicCalls.cpp
  bool checkArgumentCount(const CallExpr &Call, size_t Least, bool IsVariadic);
  bool convertArguments(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments,
                        const FunctionType &Type);
  Expr *builtinCall(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments);
  Expr *vaList(Expr *E);
  Expr *syncCall(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments);
  Expr *atomicCall(CallExpr &Call, llvm::MutableArrayRef<Expr *> Arguments);

  // Conversions.cpp, Unary.cpp, Binary.cpp, Conditional.cpp
  Expr *valueSlow(Expr *E);
  static bool isRegisterVariable(const Expr &E);
  /// An object is an lvalue; a function, or plain void, is not.
  static Category categoryOfObject(QualType T) {
    return T->isFunction() || (T->isVoid() && !T.qualifiers()) ? Category::PRValue
                                                               : Category::LValue;
  }
  Expr *discard(Expr *E);
  QualType addressType(Expr &Operand, SourceLocation Loc);
  QualType operate(BinaryOp Op, SourceLocation Loc, Expr *&Left, Expr *&Right, bool KeepLeft);
  QualType pointerSum(BinaryOp Op, SourceLocation Loc, Expr &Left, Expr &Right);
  QualType compare(BinaryOp Op, SourceLocation Loc, Expr *&Left, Expr *&Right);
  QualType conditionalType(SourceLocation Loc, Expr *&Then, Expr *&Else);
  QualType conditionalPointerType(SourceLocation Loc, Expr *&Then, Expr *&Else);

  // Attributes.cpp
  Attr *buildAttr(const ParsedAttr &Parsed);
  void checkAlignas(const Decl &D, const Attr &A);
  bool findCleanup(const VarDecl &Variable, Attr &A, Identifier &Name);
  bool readAlignment(const ParsedAttr &Parsed, Attr &A);
  bool takeEffect(Decl &D, Attr &A, const ParsedAttr &Parsed);

  Scopes Names;
  FunctionState Function;
  const JumpBarrier *Barrier = nullptr;
  std::deque<OpenTag> OpenTags;
  bool IsUnevaluated = false;
  /// The full expression being read has made a temporary.
  bool HasTemporaries = false;
  /// Functions and variables with linkage that only a block has declared, and builtins.
  llvm::DenseMap<Identifier *, ValueDecl *> BlockExterns;
  llvm::DenseMap<Identifier *, FunctionDecl *> Builtins;
  std::vector<VarDecl *> TentativeDefinitions;
  /// What `#pragma weak` has named, and the stack of `#pragma GCC visibility`.
  llvm::DenseSet<Identifier *> WeakNames;
  SmallVector<StringRef, 2> Visibilities;
};

} // namespace sysu
