// Setting up the front end for one input.

#include "driver/Unit.h"
#include "driver/Failure.h"
#include "driver/Files.h"
#include "import/TokenReader.h"

using namespace llvm;

namespace sysu::driver {
namespace {

/// The later forms of a SysY program stay SysY: each names the file that it came from.
bool isSysY(InputKind Kind, StringRef Text) {
  switch (Kind) {
  case InputKind::Preprocessed:
    return Text.take_front(Text.find_first_of("\r\n")).contains(".sy\"");
  case InputKind::Tokens:
    return Text.rsplit("Loc=<").second.contains(".sy:");
  case InputKind::JsonTree:
    return Text.split("\"file\"").second.split(',').first.ends_with(".sy\"");
  default:
    return Kind == InputKind::SysY;
  }
}

} // namespace

Unit::Unit(const Input &In, MemoryBufferRef Text, const FrontOptions &Options,
           raw_ostream &Messages)
    : In(In), Text(Text), Options(Options),
      Lang(isSysY(In.Kind, Text.getBuffer()) ? Options.SysY : Options.C), Names(Lang),
      Diags(Sources) {
  Diags.setConsumer(createDiagnosticPrinter(Sources, Messages));
  for (StringRef Warning : Options.Warnings)
    Diags.applyWarningOption(Warning);
  if (Options.IgnoreWarnings)
    Diags.ignoreWarnings();
  if (Options.ErrorLimit)
    Diags.setErrorLimit(*Options.ErrorLimit);
}

TokenSource &Unit::tokens() {
  if (In.needsPreprocessor())
    return preprocessor();
  if (!Tokens)
    Tokens = readTokenDump(MemoryBuffer::getMemBuffer(Text), Sources, Names, Diags);
  return *Tokens;
}

Preprocessor &Unit::preprocessor() {
  assert(In.needsPreprocessor());
  if (!Tokens) {
    PreprocessorOptions Settings = Options.Preprocessor;
    Settings.IsPreprocessed = In.Kind == InputKind::Preprocessed;
    auto PP =
        std::make_unique<Preprocessor>(Sources, Names, Diags, Lang, *Options.Machine, Settings);
    PP->enterMainFile(MemoryBuffer::getMemBuffer(Text));
    Tokens = std::move(PP);
  }
  return static_cast<Preprocessor &>(*Tokens);
}

Error Unit::status() const { return Diags.hasErrors() ? reportedFailure() : Error::success(); }

const Preprocessor *Unit::startedPreprocessor() const {
  return In.needsPreprocessor() ? static_cast<const Preprocessor *>(Tokens.get()) : nullptr;
}

Error Unit::statusForWriting(StringRef Output) const {
  if (Diags.hasErrors() || !startedPreprocessor())
    return status();
  std::vector<Input> Read;
  for (const Dependency &File : startedPreprocessor()->dependencies())
    Read.push_back({File.Path.str(), InputKind::C});
  return checkOverwrite(Output, Form::Preprocessed, Read);
}

void CrashNote::print(raw_ostream &OS) const {
  OS << "While " << Action << " '" << U.In.Path << "'";
  if (const Preprocessor *PP = U.startedPreprocessor())
    if (PresumedLocation At = U.Sources.presumed(PP->position()); At.isValid())
      OS << ", having read as far as " << At.File << ':' << At.Line << ':' << At.Column;
  OS << '\n';
}

} // namespace sysu::driver
