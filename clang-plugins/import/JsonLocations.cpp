#include "import/JsonLocations.h"

using namespace sysu;
using namespace sysu::import;

/// Leaves \p Value as it is if \p Key is missing.
static void readNumber(const JsonNode &Place, StringRef Key, unsigned &Value) {
  Place.text(Key).getAsInteger(10, Value);
}

/// A presumed file or line is left out both if it is the real one and if it is the last one. Once
/// a directive has moved them, the second is far more likely.
void JsonLocations::followPresumed(const JsonNode &Place, bool IsNewFile, unsigned LastLine) {
  if (StringRef File = Place.text("presumedFile"); !File.empty())
    Last.PresumedFile = Names.save(File);
  else if (IsNewFile)
    Last.PresumedFile = Last.File;
  if (IsNewFile || Last.PresumedLine == LastLine)
    Last.PresumedLine = Last.Line;
  readNumber(Place, "presumedLine", Last.PresumedLine);
}

SourceLocation JsonLocations::fileLocation(const JsonNode &Place) {
  if (!Place.find("col"))
    return {};
  unsigned LastLine = Last.Line;
  StringRef File = Place.text("file");
  if (!File.empty())
    Last.File = Names.save(File);
  readNumber(Place, "offset", Last.Offset);
  readNumber(Place, "line", Last.Line);
  readNumber(Place, "col", Last.Column);
  readNumber(Place, "tokLen", Last.TokenLength);
  followPresumed(Place, !File.empty(), LastLine);

  const JsonNode::Member *Included = Place.find("includedFrom");
  StringRef Includer = Included && Included->Object ? Included->Object->text("file") : "";
  if (Includer != Last.IncludedFrom)
    Last.IncludedFrom = Names.save(Includer);
  if (MainFile.empty() && Includer.empty() && !Last.File.starts_with("<"))
    MainFile = Last.File;

  SourceLocation &Known = InFiles[{
      Last.File.data(), Includer.empty() ? nullptr : Last.IncludedFrom.data(), Last.Offset}];
  if (!Known.isValid())
    Known = Sources.addDetached(Last);
  return Known;
}

SourceLocation JsonLocations::macroLocation(SourceLocation Spelling, SourceLocation Expansion,
                                            bool IsArgument) {
  if (!Spelling.isValid() || !Expansion.isValid())
    return Expansion;
  SourceLocation &Known = InMacros[IsArgument][{Spelling.raw(), Expansion.raw()}];
  if (!Known.isValid())
    Known = IsArgument ? Sources.addArgumentExpansion(Spelling, Expansion)
                       : Sources.addExpansion(Spelling, SourceRange(Expansion));
  return Known;
}
