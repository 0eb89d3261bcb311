#include "from-clang/LocationMap.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace sysu;

LocationMap::LocationMap(const clang::ASTContext &Clang, SourceManager &Sources)
    : Clang(Clang), Sources(Sources) {
  const clang::SourceManager &Theirs = Clang.getSourceManager();
  Sources.addFile(Theirs.getBufferName(Theirs.getLocForStartOfFile(Theirs.getMainFileID())), "");
}

SourceLocation LocationMap::convertFileLocation(clang::SourceLocation Loc) {
  const clang::SourceManager &Theirs = Clang.getSourceManager();
  clang::PresumedLoc Presumed = Theirs.getPresumedLoc(Loc);
  if (Presumed.isInvalid())
    return {};
  LocationDetails Details;
  Details.File = Theirs.getBufferName(Loc);
  Details.Offset = Theirs.getFileOffset(Loc);
  Details.Line = Theirs.getSpellingLineNumber(Loc);
  Details.Column = Presumed.getColumn();
  Details.TokenLength = clang::Lexer::MeasureTokenLength(Loc, Theirs, Clang.getLangOpts());
  Details.PresumedFile = Presumed.getFilename();
  Details.PresumedLine = Presumed.getLine();
  if (clang::PresumedLoc Includer = Theirs.getPresumedLoc(Presumed.getIncludeLoc());
      Includer.isValid())
    Details.IncludedFrom = Includer.getFilename();
  return Sources.addDetached(Details, Theirs.isInSystemHeader(Loc));
}

SourceLocation LocationMap::convert(clang::SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  if (auto Known = Converted.find(Loc); Known != Converted.end())
    return Known->second;
  if (Loc.isFileID())
    return Converted[Loc] = convertFileLocation(Loc);

  // The macros between the spelling and the outermost use leave no trace in any form.
  const clang::SourceManager &Theirs = Clang.getSourceManager();
  SourceLocation Spelling = convert(Theirs.getSpellingLoc(Loc));
  SourceLocation Use = convert(Theirs.getExpansionLoc(Loc));
  return Converted[Loc] = Theirs.isMacroArgExpansion(Loc)
                              ? Sources.addArgumentExpansion(Spelling, Use)
                              : Sources.addExpansion(Spelling, SourceRange(Use));
}

clang::SourceLocation LocationMap::original(SourceLocation Loc) {
  if (Originals.size() < Converted.size())
    for (auto [Theirs, Ours] : Converted)
      Originals.try_emplace(Ours.raw(), Theirs);
  return Originals.lookup(Loc.raw());
}
