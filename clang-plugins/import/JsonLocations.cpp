#include "import/JsonLocations.h"

using namespace sysu;
using namespace sysu::import;

/// Leaves \p Value as it is if \p Key is missing.
static void readNumber(const JsonNode &Place, StringRef Key, unsigned &Value) {
  Place.text(Key).getAsInteger(10, Value);
}

/// A presumed file or line is left out both if it is the real one and if it is the last one. After
/// a directive has moved them, the second is far more likely.
LocationDetails JsonLocations::followPresumed(const JsonNode &Place, bool IsNewFile,
                                              unsigned LastLine) {
  if (StringRef File = Place.text("presumedFile"); !File.empty())
    Last.PresumedFile = Names.save(File);
  else if (IsNewFile)
    Last.PresumedFile = Last.File;
  if (IsNewFile || Last.PresumedLine == LastLine)
    Last.PresumedLine = Last.Line;
  readNumber(Place, "presumedLine", Last.PresumedLine);

  unsigned &Moved = FirstMoved.try_emplace(Last.File.data(), UINT_MAX).first->second;
  if (Place.find("presumedFile") || Place.find("presumedLine"))
    Moved = std::min(Moved, Last.Line);
  LocationDetails Details = Last;
  if (Last.Line < Moved) {
    Details.PresumedFile = Last.File;
    Details.PresumedLine = Last.Line;
  }
  return Details;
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

  const JsonNode::Member *Included = Place.find("includedFrom");
  StringRef Includer = Included && Included->Object ? Included->Object->text("file") : "";
  if (Includer != Last.IncludedFrom)
    Last.IncludedFrom = Names.save(Includer);
  if (MainFile.empty() && Includer.empty() && !Last.File.starts_with("<"))
    MainFile = Last.File;

  LocationDetails Details = followPresumed(Place, !File.empty(), LastLine);
  SourceLocation &Known =
      InFiles[{Last.File.data(), Includer.empty() ? nullptr : Last.IncludedFrom.data(), Last.Offset,
               Last.TokenLength}];
  if (!Known.isValid())
    Known = Sources.addDetached(Details);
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
