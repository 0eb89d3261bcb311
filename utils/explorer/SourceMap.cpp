#include "explorer/SourceMap.h"

#include "basic/SourceManager.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace sysu::explorer;

SourceMap::SourceMap(const SourceManager &Sources) : MainFile(Sources.name(Sources.mainFile())) {
  StringRef Text = Sources.text(Sources.mainFile());
  for (StringRef Rest = Text; !Rest.empty();) {
    unsigned Line = Source.size() + 1;
    PresumedLocation Presumed =
        Sources.presumed(Sources.location(Sources.mainFile(), Text.size() - Rest.size()));
    Lines[{sys::path::filename(Presumed.File), Presumed.Line}] = Line;

    StringRef Content = Rest.take_front(Rest.find_first_of("\r\n"));
    Source.push_back({Content.str(), Span::at(Line, 0)});
    Rest = Rest.drop_front(Content.size());
    Rest = Rest.substr(Rest.starts_with("\r\n") ? 2 : 1);
  }
}

Span SourceMap::find(StringRef File, unsigned Line, unsigned Column) const {
  unsigned Found = Lines.lookup({sys::path::filename(File), Line});
  return Found ? Span::at(Found, Column) : Span();
}

Span SourceMap::find(const DILocation *Place) const {
  return Place ? find(Place->getFilename(), Place->getLine(), Place->getColumn()) : Span();
}
