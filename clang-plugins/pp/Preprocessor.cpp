// Sets the preprocessor up, and joins its public face to its inside.

#include "pp/Preprocessor.h"

#include "basic/Target.h"
#include "pp/Engine.h"

using namespace llvm;
using namespace sysu;

/// The text of <built-in>, which is read before the main file.
static std::string predefines(const LangOptions &Lang, const Target &Machine,
                              const PreprocessorOptions &Options) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "# 1 \"" << BuiltInName << "\" 3\n";
  if (!Options.IsPreprocessed)
    OS << Machine.predefinedMacros(Lang);

  OS << "# 1 \"" << CommandLineName << "\" 1\n";
  for (const auto &[Option, IsUndef] : Options.Macros) {
    StringRef Line = StringRef(Option).take_until([](char C) { return C == '\n' || C == '\r'; });
    auto [Name, Body] = Line.split('=');
    if (IsUndef)
      OS << "#undef " << Line;
    else
      OS << "#define " << Name << ' ' << (Line.contains('=') ? Body : "1");
    // A last backslash must not join this line to the next.
    OS << (Line.rtrim().ends_with("\\") ? "\\\n\n" : "\n");
  }

  OS << "# 1 \"" << BuiltInName << "\" 2\n";
  for (const std::string &Path : Options.Includes)
    OS << "#include \"" << Path << "\"\n";
  return Text;
}

Preprocessor::Engine::Engine(Preprocessor &Owner, SourceManager &Sources, IdentifierTable &Names,
                             DiagnosticEngine &Diags, const LangOptions &Lang,
                             const Target &Machine, const PreprocessorOptions &Options)
    : Owner(Owner), Sources(Sources), Names(Names), Diags(Diags), Lexing{Names, Diags, Lang},
      Machine(Machine), Headers(Sources, Machine, Options),
      Predefines(predefines(Lang, Machine, Options)), Defined(Names.get("defined")),
      VaArgs(Names.get("__VA_ARGS__")), VaOpt(Names.get("__VA_OPT__")) {
  Sources.setTrigraphs(Lang.hasTrigraphs());
  registerDirectives();
  registerComputedMacros();
}

Preprocessor::Preprocessor(SourceManager &Sources, IdentifierTable &Names, DiagnosticEngine &Diags,
                           const LangOptions &Lang, const Target &Machine,
                           const PreprocessorOptions &Options)
    : Impl(std::make_unique<Engine>(*this, Sources, Names, Diags, Lang, Machine, Options)) {}

Preprocessor::~Preprocessor() = default;

void Preprocessor::enterMainFile(std::unique_ptr<MemoryBuffer> Buffer) {
  Impl->enterMainFile(std::move(Buffer));
}

void Preprocessor::next(Token &Result) {
  if (!Impl->Diags.hasFatalError()) [[likely]]
    return Impl->next(Result);
  Result = endToken();
}

void Preprocessor::setObserver(PreprocessorObserver *Observer) {
  Impl->Observer = Observer;
  if (!Observer)
    return;
  using enum PreprocessorObserver::FileChange;
  for (const Engine::OpenFile &Open : Impl->Files)
    Observer->fileChanged(Open.Text.location(), &Open == &Impl->Files.front() ? Rename : Enter);
}

ArrayRef<Dependency> Preprocessor::dependencies() const { return Impl->Headers.dependencies(); }
SourceLocation Preprocessor::position() const {
  return Impl->Lex ? Impl->Lex->location() : SourceLocation();
}
SourceManager &Preprocessor::sources() const { return Impl->Sources; }
IdentifierTable &Preprocessor::identifiers() const { return Impl->Names; }
