// Integer and floating constants (C17 6.4.4.1 and 6.4.4.2), with GNU C's binary and imaginary ones.

#include "basic/SourceManager.h"
#include "lex/LexDiagnostics.h"
#include "lex/Literals.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace sysu;

namespace {

class NumberParser {
public:
  NumberParser(const Token &Tok, DiagnosticEngine &Diags)
      : Tok(Tok), Diags(Diags), Rest(Tok.spelling()) {}

  std::optional<NumericValue> parse();

private:
  StringRef consumeDigits();
  bool parseFraction(bool HasWholePart);
  bool parseSuffix();
  bool consumeSize();
  bool evaluate(StringRef Digits);
  DiagnosticBuilder report(const char *At, const DiagnosticInfo &Info) {
    return Diags.report(Diags.sources().advance(Tok.Loc, At - Tok.Text), Info);
  }

  const Token &Tok;
  DiagnosticEngine &Diags;
  StringRef Rest;
  NumericValue Number;
};

} // namespace

std::optional<NumericValue> NumberParser::parse() {
  if (Rest.size() > 2 && Rest[0] == '0') {
    if (toLower(Rest[1]) == 'x' && (isHexDigit(Rest[2]) || Rest[2] == '.'))
      Number.Radix = 16;
    else if (toLower(Rest[1]) == 'b' && (Rest[2] == '0' || Rest[2] == '1'))
      Number.Radix = 2;
    if (Number.Radix != 10)
      Rest = Rest.drop_front(2);
  }

  StringRef Whole = consumeDigits();
  if (Number.Radix != 2 && !parseFraction(!Whole.empty()))
    return std::nullopt;
  if (Number.Radix == 10 && !Number.IsFloating && Whole.starts_with("0"))
    Number.Radix = 8;
  Number.Digits = Tok.spelling().drop_back(Rest.size());

  if (StringRef Suffix = Rest; !parseSuffix()) {
    report(Suffix.data(), diag::err_literal_invalid_suffix) << Suffix << Number.IsFloating;
    return std::nullopt;
  }
  if (!Number.IsFloating && !evaluate(Whole))
    return std::nullopt;
  return Number;
}

StringRef NumberParser::consumeDigits() {
  StringRef Digits = Number.Radix == 16 ? Rest.take_while(isHexDigit) : Rest.take_while(isDigit);
  Rest = Rest.drop_front(Digits.size());
  return Digits;
}

// fraction: [. digits] [(e | p) [sign] decimal-digits]
bool NumberParser::parseFraction(bool HasWholePart) {
  if (Rest.consume_front(".")) {
    Number.IsFloating = true;
    if (consumeDigits().empty() && !HasWholePart) {
      report(Rest.data(), diag::err_literal_hex_float_incomplete) << 1;
      return false;
    }
  }

  const char *Exponent = Rest.data();
  if (!Rest.consume_front_insensitive(Number.Radix == 16 ? "p" : "e")) {
    if (Number.Radix != 16 || !Number.IsFloating)
      return true;
    report(Exponent, diag::err_literal_hex_float_incomplete) << 0;
    return false;
  }
  Number.IsFloating = true;
  if (Rest.starts_with("+") || Rest.starts_with("-"))
    Rest = Rest.drop_front();
  if (Rest.empty() || !isDigit(Rest.front())) {
    report(Exponent, diag::err_literal_exponent_without_digits);
    return false;
  }
  Rest = Rest.drop_while(isDigit);
  return true;
}

// suffix: at most one each of a size, u and (i | j), in any order
bool NumberParser::parseSuffix() {
  while (!Rest.empty()) {
    if (!Number.IsFloating && !Number.IsUnsigned && Rest.consume_front_insensitive("u"))
      Number.IsUnsigned = true;
    else if (!Number.IsImaginary &&
             (Rest.consume_front_insensitive("i") || Rest.consume_front_insensitive("j")))
      Number.IsImaginary = true;
    else if (Number.Suffix != NumericValue::Plain || !consumeSize())
      return false;
  }
  return true;
}

bool NumberParser::consumeSize() {
  if (!Number.IsFloating && (Rest.consume_front("ll") || Rest.consume_front("LL")))
    Number.Suffix = NumericValue::LongLong;
  else if (Rest.consume_front_insensitive("l"))
    Number.Suffix = NumericValue::Long;
  else if (Number.IsFloating && Rest.consume_front_insensitive("f"))
    Number.Suffix = Rest.consume_front("16") ? NumericValue::Float16 : NumericValue::Float;
  else if (Number.IsFloating && Rest.consume_front_insensitive("q"))
    Number.Suffix = NumericValue::Float128;
  return Number.Suffix != NumericValue::Plain;
}

bool NumberParser::evaluate(StringRef Digits) {
  bool Overflows = false;
  for (const char &C : Digits) {
    unsigned Digit = hexDigitValue(C);
    if (Digit >= Number.Radix) {
      report(&C, diag::err_literal_invalid_digit) << C << (Number.Radix == 2);
      return false;
    }
    Overflows |= __builtin_mul_overflow(Number.Integer, Number.Radix, &Number.Integer);
    Overflows |= __builtin_add_overflow(Number.Integer, Digit, &Number.Integer);
  }
  if (Overflows)
    report(Tok.Text, diag::err_literal_too_large);
  return !Overflows;
}

std::optional<NumericValue> sysu::parseNumber(const Token &Tok, DiagnosticEngine &Diags) {
  return NumberParser(Tok, Diags).parse();
}

APFloat sysu::floatingValue(const NumericValue &Number, const fltSemantics &Format,
                            SourceLocation Loc, DiagnosticEngine &Diags) {
  APFloat Value(Format);
  auto Status = cantFail(Value.convertFromString(Number.Digits, APFloat::rmNearestTiesToEven));
  bool Vanishes = (Status & APFloat::opUnderflow) && Value.isZero();
  if (Vanishes || (Status & APFloat::opOverflow)) {
    SmallString<32> Bound;
    (Vanishes ? APFloat::getSmallest(Format) : APFloat::getLargest(Format)).toString(Bound);
    StringRef Type = &Format == &APFloat::IEEEsingle()   ? "float"
                     : &Format == &APFloat::IEEEdouble() ? "double"
                                                         : "long double";
    Diags.report(Loc, diag::warn_literal_float_range) << Vanishes << Type << Bound;
  }
  return Value;
}
