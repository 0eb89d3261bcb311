#include "Reports.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <cmath>

using namespace llvm;
using namespace sysu::check;

static bool hasFailed(const GradedCase &C) { return !C.IsUnusable && !C.Result.Problem.empty(); }

/// Rounded down, so that only a perfect answer shows as 100.
static double shown(double Mark) { return std::floor(Mark * 100 + 1e-6) / 100; }

/// A tool may print any bytes, and a file may be named with them.
static std::string asUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

size_t Gradebook::failures() const { return count_if(Cases, hasFailed); }

size_t Gradebook::unusable() const {
  return count_if(Cases, [](const GradedCase &C) { return C.IsUnusable; });
}

std::optional<double> Gradebook::mean() const {
  double Total = 0, Count = 0;
  for (const GradedCase &C : Cases)
    if (!C.IsUnusable && C.Result.CountsInMean) {
      Total += C.Result.Mark;
      ++Count;
    }
  return Count ? std::optional(shown(Total / Count)) : std::nullopt;
}

void Gradebook::print(raw_ostream &OS) const {
  for (const GradedCase &C : Cases)
    if (C.IsUnusable)
      OS << formatv("  ----  {0}: this case cannot be used: {1}\n", C.Which.Name, C.Result.Problem);
    else if (C.Result.Mark < 100)
      OS << formatv("{0,6:F2}  {1}: {2}\n", shown(C.Result.Mark), C.Which.Name,
                    hasFailed(C) ? C.Result.Problem : "right, but slower than Clang's -O2");
  OS << formatv("task {0}: {1} of {2} cases right", static_cast<unsigned>(Which),
                Cases.size() - failures() - unusable(), Cases.size());
  if (std::optional<double> Mean = mean())
    OS << formatv("; mark {0:F2}", *Mean);
  if (Which == Task::Optimisation)
    OS << " (" << count_if(Cases, [](const GradedCase &C) {
      return !C.IsUnusable && C.Result.CountsInMean;
    }) << " timed)";
  OS << "\n";
}

void Gradebook::printJson(raw_ostream &OS) const {
  json::OStream Json(OS, 2);
  Json.object([&] {
    Json.attribute("task", static_cast<unsigned>(Which));
    Json.attribute("mark", mean());
    Json.attributeArray("cases", [&] {
      for (const GradedCase &C : Cases)
        Json.object([&] {
          Json.attribute("name", asUTF8(C.Which.Name));
          Json.attribute("status", C.IsUnusable ? "unusable" : hasFailed(C) ? "wrong" : "right");
          Json.attribute("mark", shown(C.Result.Mark));
          Json.attribute("inMean", !C.IsUnusable && C.Result.CountsInMean);
          if (!C.Result.Problem.empty())
            Json.attribute("problem", asUTF8(C.Result.Problem));
        });
    });
  });
  OS << "\n";
}

static std::string asXML(StringRef Text) {
  std::string Plain = asUTF8(Text), Escaped;
  std::ranges::replace_if(Plain, [](unsigned char C) { return C < ' '; }, ' ');
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(Plain, OS);
  return Escaped;
}

void Gradebook::printJUnit(raw_ostream &OS) const {
  auto Number = static_cast<unsigned>(Which);
  OS << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
     << formatv("<testsuite name=\"task{0}\" tests=\"{1}\" failures=\"{2}\" errors=\"{3}\">\n",
                Number, Cases.size(), failures(), unusable());
  for (const GradedCase &C : Cases) {
    OS << formatv("  <testcase classname=\"task{0}\" name=\"{1}\">\n", Number, asXML(C.Which.Name))
       << formatv("    <properties><property name=\"mark\" value=\"{0:F2}\"/></properties>\n",
                  shown(C.Result.Mark));
    if (!C.Result.Problem.empty())
      OS << formatv("    <{0} message=\"{1}\"/>\n", C.IsUnusable ? "error" : "failure",
                    asXML(C.Result.Problem));
    OS << "  </testcase>\n";
  }
  OS << "</testsuite>\n";
}
