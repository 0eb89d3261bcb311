// Every kind of token, and the places where maximal munch decides, as Clang lexes them.
// RUN: %python %root/test/pp/Inputs/same_tokens.py %s
// RUN: %python %root/test/pp/Inputs/same_tokens.py -std=gnu99 %s
// RUN: %python %root/test/pp/Inputs/same_tokens.py -std=c17 %s

auto break case char const continue default do double else enum extern float for goto if inline int
long register restrict return short signed sizeof static struct switch typedef union unsigned void
volatile while _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Static_assert
_Thread_local __func__ asm typeof typeof_unqual __alignof __attribute __auto_type
__builtin_choose_expr __builtin_offsetof __builtin_types_compatible_p __builtin_va_arg __extension__
__imag __int128 __label__ __real __thread __FUNCTION__ __PRETTY_FUNCTION__ half nullptr _BitInt
_Countof _Decimal32 _Decimal64 _Decimal128 _ExtInt _Float16 _Nonnull _Null_unspecified _Nullable
_Nullable_result __bf16 __builtin_COLUMN __builtin_FILE __builtin_FILE_NAME __builtin_FUNCTION
__builtin_LINE __builtin_available __builtin_bit_cast __builtin_convertvector
__builtin_vectorelements __cdecl __fastcall __float128 __ibm128 __pascal __private_extern__
__regcall __stdcall __thiscall __vectorcall __alignof__ __asm __asm__ __attribute__ __complex
__complex__ __const __const__ __fp16 __imag__ __inline __inline__ __nullptr __real__ __restrict
__restrict__ __signed __signed__ __typeof __typeof__ __typeof_unqual __typeof_unqual__ __volatile
__volatile__
[ ] ( ) { } . ... & && &= * *= + ++ += - -> -- -= ~ ! != / /= % %= < << <= <<= > >> >= >>= ^ ^= | ||
|= ? : :: ; = == , # ##
bool true false $dollar a$b
<: :> <% %> x %: %:%: %:% a+++++b a-->b ..... .. <<<= >>>= &&& ||| ::: @ ` \ x
0 1. .5 1e+5 1E-5x 0x1p-3 0xe+1 1..2 1_000 08 0b101 1.e+ 12ull+3 1+1 1$
'a' '\'' '"' L'a' u'a' U'a' u8'a' "" "a\"b" "\\" "'" L"a" u"a" U"a" u8"a" Lx"a" u88"a"
"/* no comment */" /* "no string" */ x /*/ still a comment */ y /**/z//
'' 'unclosed
"unclosed
变量 caf\u00e9 café x\U0001F600
a ??= ??( ??) ??< ??> ??! ??' ??- ??? ?? "??/"" b
