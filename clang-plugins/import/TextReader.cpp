#include "import/TextReader.h"

#include "basic/SourceManager.h"
#include "parse/Parser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace sysu;
using namespace sysu::import;

namespace {

struct Silence final : DiagnosticConsumer {
  void handle(const Diagnostic &) override {}
};

struct TokenList final : TokenSource {
  explicit TokenList(ArrayRef<Token> Tokens) : Rest(Tokens) {}
  void next(Token &Result) override {
    Result = Rest.front();
    Rest = Rest.drop_front(Rest.size() > 1);
  }

  /// Ends with tok::eof.
  ArrayRef<Token> Rest;
};

/// Where the name of a tag that has none stands in a type's text, and its "file:line:column".
struct NamelessTag {
  size_t Begin, End;
  StringRef Place;
};

} // namespace

TextReader::TextReader(Context &Graph)
    : Graph(Graph), Quiet(Graph.Sources), Semantics(Graph, Quiet),
      Lexing{Graph.Identifiers, Quiet, Graph.Language} {
  Quiet.setConsumer(std::make_unique<Silence>());
  Quiet.setErrorLimit(0);
  Quiet.ignoreWarnings();
  declarePredefined(Graph.sizeType());
  declarePredefined(Graph.pointerDifferenceType());
}

/// C has no way to write `__size_t`, so inside a larger type a typedef stands in.
void TextReader::declarePredefined(QualType Sugar) {
  Identifier *Name = Graph.Identifiers.get(cast<PredefinedSugarType>(Sugar.type())->Name);
  auto *Typedef = Graph.decl<TypedefDecl>({}, {}, Name, Sugar, Sugar);
  Typedef->IsImplicit = true;
  declare(*Typedef);
}

void TextReader::enterScope() { Semantics.scopes().enter(); }

void TextReader::leaveScope() {
  Semantics.scopes().forEachInInnermost([&](const Decl &D) {
    if (isa<TypedefDecl, TagDecl>(D))
      Known.clear();
  });
  Semantics.scopes().leave();
}

static Identifier &nameOfPlace(Context &Graph, const llvm::Twine &Place) {
  return *Graph.Identifiers.get(("(unnamed at " + Place + ")").str());
}

void TextReader::declare(Decl &D) {
  if (isa<TypedefDecl, TagDecl>(D))
    Known.clear();
  if (D.Name)
    return Semantics.scopes().bind(D);
  if (auto *Tag = dyn_cast<TagDecl>(&D)) {
    PresumedLocation At = Graph.Sources.presumed(D.Loc);
    declareStandIn(*Tag, nameOfPlace(Graph, At.File + ":" + llvm::Twine(At.Line) + ":" +
                                                llvm::Twine(At.Column)));
  }
}

void TextReader::declareNamingTypedef(TagDecl &Tag, TypedefDecl &Typedef) {
  Tag.NamingTypedef = &Typedef;
  // Where a program itself writes `struct T`, it means a tag of that name.
  Scopes::Binding *Visible = Scopes::tag(*Typedef.Name);
  if (!Visible || Visible->Declaration->IsImplicit)
    declareStandIn(Tag, *Typedef.Name);
}

void TextReader::declareStandIn(TagDecl &Tag, Identifier &Name) {
  TagDecl *StandIn = nullptr;
  if (const auto *Record = dyn_cast<RecordDecl>(&Tag))
    StandIn = Graph.decl<RecordDecl>(Tag.Range, Tag.Loc, &Name, Record->IsUnion);
  else
    StandIn = Graph.decl<EnumDecl>(Tag.Range, Tag.Loc, &Name);
  StandIn->First = Tag.First;
  StandIn->IsImplicit = true;
  declare(*StandIn);
}

/// Where the scope before \p Name begins, as in `struct f(int)::outer::` and then \p Name.
static size_t startOfScope(StringRef Text, size_t Name) {
  if (!Text.take_front(Name).ends_with("::"))
    return Name;
  int Depth = 0;
  for (; Name && (Depth || Text[Name - 1] != ' '); --Name)
    Depth += (Text[Name - 1] == ')') - (Text[Name - 1] == '(');
  return Name;
}

/// Clang 22 writes `(unnamed at PLACE)`, and Clang 17 `(unnamed struct at PLACE)` too.
static std::optional<NamelessTag> findNamelessTag(StringRef Text) {
  for (size_t Open = Text.find('('); Open != StringRef::npos; Open = Text.find('(', Open + 1)) {
    StringRef Rest = Text.drop_front(Open + 1);
    if (!Rest.consume_front("unnamed ") && !Rest.consume_front("anonymous "))
      continue;
    for (StringRef Keyword : {"struct ", "union ", "enum "})
      Rest.consume_front(Keyword);
    if (!Rest.consume_front("at "))
      continue;
    // The file's name may hold a parenthesis too.
    for (size_t End = Rest.find(')'); End != StringRef::npos; End = Rest.find(')', End + 1)) {
      StringRef Place = Rest.take_front(End), Column = Place.rsplit(':').second;
      if (!Column.empty() && llvm::all_of(Column, llvm::isDigit))
        return NamelessTag{startOfScope(Text, Open),
                           static_cast<size_t>(Place.end() + 1 - Text.begin()), Place};
    }
  }
  return std::nullopt;
}

/// Appends all tokens but the last, tok::eof.
void TextReader::lex(StringRef Text, SourceLocation Loc, std::vector<Token> &Tokens) {
  Lexer Source(llvm::StringSaver(Lexing.Spellings).save(Text), SourceLocation(), Lexing);
  for (Token Next; Source.lex(Next), Next.isNot(tok::eof);) {
    Next.Loc = Loc;
    Tokens.push_back(Next);
  }
}

std::vector<Token> TextReader::lexType(StringRef Text, SourceLocation Loc) {
  std::vector<Token> Tokens;
  Token Made;
  Made.Loc = Loc;
  while (std::optional<NamelessTag> Tag = findNamelessTag(Text)) {
    lex(Text.take_front(Tag->Begin), Loc, Tokens);
    Made.setIdentifier(&nameOfPlace(Graph, Tag->Place));
    Tokens.push_back(Made);
    Text = Text.drop_front(Tag->End);
  }
  lex(Text, Loc, Tokens);
  Made.setSpelling(tok::eof, "");
  Tokens.push_back(Made);
  return Tokens;
}

QualType TextReader::type(StringRef Text, SourceLocation Loc) {
  if (QualType Found = Known.lookup(Text))
    return Found;
  if (Text == nameOf(BuiltinKind::BuiltinFn))
    return Graph.builtin(BuiltinKind::BuiltinFn);

  // A parameter may have these where a type name may not.
  bool NeedsPrototype = Text.contains("[*]") || Text.contains("__attribute__");
  std::vector<Token> Tokens = lexType(NeedsPrototype ? "void (" + Text.str() + ")" : Text, Loc);
  unsigned Errors = Quiet.errorCount();
  TokenList Source(Tokens);
  QualType T = Parser(Source, Semantics).wholeTypeName();
  if (!T || Quiet.errorCount() != Errors)
    return {};
  if (NeedsPrototype) {
    const auto *Wrapper = T->as<FunctionProtoType>();
    if (!Wrapper || Wrapper->Parameters.size() != 1)
      return {};
    T = Wrapper->Parameters.front();
    if (const auto *Decayed = dyn_cast<DecayedType>(T.type()))
      T = Decayed->Original;
  }
  if (const auto *Typedef = dyn_cast<TypedefType>(T.type());
      Typedef && Typedef->Declaration->IsImplicit &&
      isa<PredefinedSugarType>(Typedef->Underlying.type()))
    T = Typedef->Underlying.with(T.localQualifiers());
  // What these mean depends on the variables in scope.
  if (!T->IsVariablyModified && !Text.contains("typeof"))
    Known[Text] = T;
  return T;
}

std::optional<StringValue> TextReader::string(StringRef Text) {
  std::vector<Token> Pieces;
  lex(Text, {}, Pieces);
  auto IsString = [](const Token &Piece) { return tok::isStringLiteral(Piece.Kind); };
  if (Pieces.empty() || !llvm::all_of(Pieces, IsString))
    return std::nullopt;
  return parseString(Pieces, Quiet);
}
