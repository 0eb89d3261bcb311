// Putting the page together: its three files, and the program's forms as JSON.

#include "explorer/Page.h"

#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace sysu::explorer;

namespace {
#include "PageFiles.inc"
} // namespace

/// Each byte that is not UTF-8 becomes one question mark, so that columns stay where they are.
static std::string asUTF8(std::string Text) {
  for (size_t Start = 0, Bad; !json::isUTF8(StringRef(Text).substr(Start), &Bad); Start += Bad)
    Text[Start + Bad] = '?';
  return Text;
}

static void writeSpans(json::OStream &Json, auto &&Spans) {
  Json.array([&] {
    for (const Span &S : Spans)
      for (unsigned Number : {S.Line, S.Column, S.EndLine, S.EndColumn})
        Json.value(Number);
  });
}

static void writePane(json::OStream &Json, StringRef Name, const Rows &Content) {
  Json.attributeObject(Name, [&] {
    Json.attributeArray("texts", [&] {
      for (const Row &R : Content)
        Json.value(asUTF8(R.Text));
    });
    Json.attributeBegin("spans");
    writeSpans(Json, map_range(Content, [](const Row &R) { return R.From; }));
    Json.attributeEnd();
  });
}

static std::string toJson(const Page &P) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream Json(OS);
  Json.object([&] {
    Json.attribute("title", asUTF8(P.Title));
    Json.attribute("level", P.Level);
    for (auto [Name, Content] : {std::pair("source", &P.Source),
                                 {"preprocessed", &P.Preprocessed},
                                 {"tokens", &P.Tokens},
                                 {"tree", &P.Tree},
                                 {"symbols", &P.Symbols},
                                 {"tac", &P.ThreeAddress},
                                 {"ir", &P.IR},
                                 {"passes", &P.Passes},
                                 {"optimised", &P.Optimised},
                                 {"assembly", &P.Assembly}})
      writePane(Json, Name, *Content);
    Json.attributeArray("graphs", [&] {
      for (const FlowGraph &Graph : P.Graphs)
        Json.object([&] {
          Json.attribute("name", asUTF8(Graph.Function));
          Json.attribute("svg", asUTF8(Graph.Svg));
          Json.attribute("problem", asUTF8(Graph.Problem));
          Json.attributeArray("blocks", [&] {
            for (const std::vector<Span> &Block : Graph.Blocks)
              writeSpans(Json, Block);
          });
        });
    });
  });
  return Text;
}

void sysu::explorer::writePage(const Page &P, raw_ostream &OS) {
  auto [Head, Body] = Markup.split("/* page.css */");
  auto [BeforeData, AfterData] = Body.split("/* data */");
  auto [BeforeScript, Tail] = AfterData.split("/* page.js */");
  OS << Head << Style << BeforeData;
  // With no `<` in it, nothing that a program says can end the script element.
  std::string Data = toJson(P);
  interleave(split(Data, '<'), OS, "\\u003c");
  OS << BeforeScript << Script << Tail;
}
