#include "import/TreeReader.h"

#include "asg/Print.h"
#include "basic/SourceManager.h"
#include "import/JsonReader.h"

using namespace sysu;
using namespace sysu::import;
using llvm::Twine;

static const JsonNode Nothing;

bool sysu::readJsonTree(llvm::MemoryBufferRef Dump, SourceManager &Sources, Context &Graph,
                        DiagnosticEngine &Diags) {
  return TreeReader(Dump, Sources, Graph, Diags).read();
}

bool TreeReader::read() {
  // The parser of types adds to the graph's list the tags that it meets first.
  std::vector<Decl *> Listed;
  std::optional<JsonFault> Fault = parseJsonTree(Dump.getBuffer(), Sources, [&](const JsonNode &N) {
    if (Decl *D = decl(N))
      Listed.push_back(D);
    Locals.clear();
    Expressions.clear();
    return !Failed;
  });
  if (Fault)
    reportInDump(Fault->Offset, diag::err_json_syntax, Fault->Message);
  Graph.Declarations = std::move(Listed);

  for (const Decl *D : Graph.Declarations)
    if (const auto *Variable = dyn_cast<VarDecl>(D); Variable && Variable->definition() == D)
      requireComplete(JsonNode{.Loc = D->Loc}, Variable->Ty);
  return !Failed;
}

void TreeReader::reportInDump(size_t Offset, const DiagnosticInfo &Info, const Twine &Message) {
  if (std::exchange(Failed, true))
    return;
  if (!Sources.hasRoomForFile(Dump.getBufferSize())) {
    Diags.report({}, Info) << Message + ", at byte " + Twine(Offset);
    return;
  }
  FileID File = Sources.addFile(Dump.getBufferIdentifier(), Dump.getBuffer());
  Diags.report(Sources.location(File, Offset), Info) << Message;
}

void TreeReader::damaged(const JsonNode &N, const Twine &Why) {
  reportInDump(N.Offset, diag::err_json_damaged, Why);
}

void TreeReader::refuse(const JsonNode &N, const DiagnosticInfo &Info, const Twine &What) {
  SourceLocation Loc = N.Loc.isValid() ? N.Loc : N.Range.Begin;
  if (!Loc.isValid())
    reportInDump(N.Offset, Info, What);
  else if (!std::exchange(Failed, true))
    Diags.report(Sources.expansionLoc(Loc), Info) << What;
}

/// Clang's dump leaves out the tags that are defined in an expression or among parameters.
void TreeReader::requireComplete(const JsonNode &N, QualType T) {
  if (T->isIncomplete() && !T->isVoid())
    notCarried(N, "the definition of '" + toString(Graph, T) + "'");
}

StringRef TreeReader::text(const JsonNode &N, StringRef Key) {
  StringRef Found = N.text(Key);
  if (Found.empty())
    damaged(N, "'" + Key + "' is missing");
  return Found;
}

const JsonNode &TreeReader::object(const JsonNode &N, StringRef Key) {
  if (const JsonNode::Member *Found = N.find(Key); Found && Found->Object)
    return *Found->Object;
  damaged(N, "'" + Key + "' is missing");
  return Nothing;
}

const JsonNode &TreeReader::child(const JsonNode &N, size_t Index) {
  if (Index < N.Children.size())
    return *N.Children[Index];
  damaged(N, "this " + N.kind() + " has too few children");
  return Nothing;
}

void TreeReader::expectChildren(const JsonNode &N, size_t Count) {
  if (N.Children.size() != Count)
    damaged(N, "this " + N.kind() + " has " + Twine(N.Children.size()) + " children, not " +
                   Twine(Count));
}
