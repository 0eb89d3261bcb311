// The options of sysu-cc, sysu-parse and sysu-lex. Those with a help text appear in --help;
// docs/commands.md describes them all.

include "llvm/Option/OptParser.td"

def ForLex : OptionVisibility;
def ForParse : OptionVisibility;
def ForCC : OptionVisibility;

class Help<string meta, string help> {
  string MetaVarName = !if(!empty(meta), ?, meta);
  string HelpText = !if(!empty(help), ?, help);
}
class F<string name, string help = ""> : Flag<["-"], name>, Help<"", help>;
class Long<string name, string help = ""> : Flag<["--"], name>, Help<"", help>;
class J<string name, string meta = "", string help = ""> : Joined<["-"], name>, Help<meta, help>;
class LongJ<string name, string meta = "", string help = "">
    : Joined<["--"], name>, Help<meta, help>;
class JS<string name, string meta = "", string help = "">
    : JoinedOrSeparate<["-"], name>, Help<meta, help>;
// -fNAME and -fno-NAME.
multiclass Switch<string name, string help = ""> {
  def _on : F<"f" # name, help>;
  def _off : F<"fno-" # name>;
}

class Section<string title> : OptionGroup<title>, HelpText<title>;
def General : Section<"General">;
def Preprocessor : Section<"Language and preprocessor">;
def Messages : Section<"Messages">;
def Code : Section<"Optimisation and code">;
def Linking : Section<"Linking">;
// Handed to Clang's driver as written, in their order among the inputs.
def ToLinker : OptionGroup<"to the linker">, Group<Linking>;
// Questions about the toolchain, which Clang's driver answers.
def ToolchainQuery : OptionGroup<"toolchain query">;
// Accepted and ignored, since none changes what a correct program does.
def Ignored : OptionGroup<"ignored">;

let Visibility = [ForLex, ForParse, ForCC] in {
  let Group = General in {
    def help : Long<"help", "Show this text">;
    def : F<"h">, Alias<help>;
    def version : Long<"version", "Show the version">;
    def o : JS<"o", "FILE", "Write to FILE; - is standard output">;
    def x : JS<"x", "KIND", "Read later inputs as c, sysy, cpp-output, tokens, json, ir or assembler">;
    def target : LongJ<"target=", "TRIPLE", "Compile for x86_64-, aarch64- or riscv64-linux-gnu">;
    def : Separate<["-"], "target">, Alias<target>;
  }

  let Group = Preprocessor in {
    def std : Joined<["-", "--"], "std=">, MetaVarName<"STANDARD">,
              HelpText<"c89, c99, c11, c17, or gnu89 to gnu17 (the default)">;
    def : F<"ansi">, Alias<std>, AliasArgs<["c89"]>;
    def D : JS<"D", "NAME[=VALUE]", "Define a macro">;
    def U : JS<"U", "NAME", "Undefine a macro">;
    def I : JS<"I", "FOLDER", "Search FOLDER for headers; also -iquote, -isystem, -idirafter">;
    def iquote : JS<"iquote">;
    def isystem : JS<"isystem">;
    def idirafter : JS<"idirafter">;
    def include_file : JS<"include", "FILE", "Include FILE first">;
    def nostdinc : F<"nostdinc">;
    def pthread : F<"pthread">;
    def fsigned_char : F<"fsigned-char">;
    def funsigned_char : F<"funsigned-char">;
    def : F<"fno-signed-char">, Alias<funsigned_char>;
    def : F<"fno-unsigned-char">, Alias<fsigned_char>;
    defm builtin : Switch<"builtin">;
    def fno_builtin_named : J<"fno-builtin-">;
    def ffreestanding : F<"ffreestanding">;
  }

  let Group = Messages in {
    def w : F<"w", "Show no warnings">;
    def W : J<"W", "WARNING", "-Wall, -Wextra, -WNAME, -Wno-NAME, -Werror, -Werror=NAME">;
    def : Flag<["-", "--"], "pedantic">, Alias<W>, AliasArgs<["pedantic"]>;
    def : Flag<["-", "--"], "pedantic-errors">, Alias<W>, AliasArgs<["error=pedantic"]>;
    def ferror_limit : J<"ferror-limit=">;
    def : J<"fmax-errors=">, Alias<ferror_limit>;
    def colour : J<"fdiagnostics-color=">;
    foreach name = ["color-diagnostics", "diagnostics-color"] in {
      def : F<"f" # name>, Alias<colour>, AliasArgs<["always"]>;
      def : F<"fno-" # name>, Alias<colour>, AliasArgs<["never"]>;
    }
  }
}

let Visibility = [ForParse, ForCC], Group = General in {
  def emit : LongJ<"emit=", "FORM", "Write the program in one of the forms below">;
  def fsyntax_only : F<"fsyntax-only", "Check the program and write nothing">;
  def subset : LongJ<"subset=", "sysy", "Report each construct outside SysY">;
}

let Visibility = [ForCC] in {
  let Group = General in {
    def E : F<"E", "Stop after preprocessing">;
    def S : F<"S", "Stop at assembly; with -emit-llvm, at LLVM IR">;
    def c : F<"c", "Stop at an object file; with -emit-llvm, at bitcode">;
    def emit_llvm : F<"emit-llvm">;
    def print_plugins : Long<"print-plugins", "Show the commands that load the two plugins">;
    def source_lines : Long<"source-lines", "Show source lines beside three-address code">;
    def run : Long<"run", "Compile and run; the program's arguments follow --">;
    def interpret : Long<"interpret", "Run the three-address code, checking every access">;
    def trace : Long<"trace", "Interpret, showing each call's activation record and the stack">;
    def program_arguments : Option<["--"], "", KIND_REMAINING_ARGS>;
    def save_temps : Flag<["-", "--"], "save-temps">, HelpText<"Keep the .i, .ll, .s and .o files">;
    def v : F<"v", "Show each step as it runs; -### shows the steps and runs none">;
    def dry_run : F<"###">;
  }

  let Group = Preprocessor in {
    def P : F<"P">;
    def dM : F<"dM">;
    def M : F<"M">;
    def MM : F<"MM">;
    def MD : F<"MD", "Also write a rule for make; also -M, -MM, -MMD, -MF, -MP, -MT">;
    def MMD : F<"MMD">;
    def MP : F<"MP">;
    def MF : JS<"MF">;
    def MT : JS<"MT">;
    def MQ : JS<"MQ">;
  }

  let Group = Messages in {
    def Rpass : J<"Rpass=", "REGEX", "Report what matching passes did; also -Rpass-missed=">;
    def Rpass_missed : J<"Rpass-missed=">;
    def Rpass_analysis : J<"Rpass-analysis=">;
  }

  let Group = Code in {
    def O : J<"O", "LEVEL", "0: none; 1 and 2: sysu-opt; 3, or 1 on SysY: the fastest code">;
    def g : F<"g", "Write debug information">;
    foreach name = ["2", "3", "gdb", "gdb2", "gdb3", "dwarf", "dwarf-5"] in
      def : F<"g" # name>, Alias<g>;
    def g0 : F<"g0">;
    def g1 : F<"g1">;
    def : F<"gline-tables-only">, Alias<g1>;
    def gdwarf_4 : F<"gdwarf-4">;
    def march : J<"march=", "CPU", "Use this processor's instructions, or those of `native`">;
    def mcpu : J<"mcpu=">;
    def mtune : J<"mtune=">;
    def mabi : J<"mabi=">;
    def mcmodel : J<"mcmodel=">;
    def m : J<"m">;
    def mllvm : Separate<["-"], "mllvm">;
    def passes : LongJ<"passes=", "PIPELINE", "Run these passes in place of the level's">;
    def fpass_plugin : J<"fpass-plugin=", "FILE", "Load a plugin of passes">;
    defm whole_program : Switch<"whole-program", "Assume that only main is called from outside">;
    defm wrapv : Switch<"wrapv", "Let signed arithmetic wrap">;
    def : F<"fno-strict-overflow">, Alias<wrapv_on>;
    defm strict_aliasing : Switch<"strict-aliasing">;
    defm fast_math : Switch<"fast-math", "Let floating-point arithmetic be reordered">;
    def ffp_contract : J<"ffp-contract=", "MODE", "Fuse multiplies and adds: off, on or fast">;
    defm common : Switch<"common">;
    defm inline : Switch<"inline">;
    defm omit_frame_pointer : Switch<"omit-frame-pointer">;
    defm delete_null_pointer_checks : Switch<"delete-null-pointer-checks">;
    defm function_sections : Switch<"function-sections">;
    defm data_sections : Switch<"data-sections">;
    defm stack_protector : Switch<"stack-protector">;
    def fstack_protector_strong : F<"fstack-protector-strong">;
    def fstack_protector_all : F<"fstack-protector-all">;
    defm stack_clash_protection : Switch<"stack-clash-protection">;
    def fvisibility : J<"fvisibility=">;
    defm pic : Switch<"PIC", "Make code fit for a shared library">;
    defm pie : Switch<"PIE">;
    def : F<"fpic">, Alias<pic_on>;
    def : F<"fno-pic">, Alias<pic_off>;
    def : F<"fpie">, Alias<pie_on>;
    def : F<"fno-pie">, Alias<pie_off>;
  }

  let Group = ToLinker in {
    def l : JS<"l", "NAME", "Link with libNAME">, Flags<[RenderJoined]>;
    def L : JS<"L", "FOLDER", "Search FOLDER for libraries">, Flags<[RenderJoined]>;
    def Wl : CommaJoined<["-"], "Wl,">, MetaVarName<"ARGS">, HelpText<"Pass ARGS to the linker">;
    def shared : Flag<["-", "--"], "shared">, HelpText<"Make a shared library">;
    def static : Flag<["-", "--"], "static">, HelpText<"Link no shared library">;
    def nostdlib : F<"nostdlib">;
    def nodefaultlibs : F<"nodefaultlibs">;
    def r : F<"r">;
    def fuse_ld : J<"fuse-ld=">;
    foreach name = ["pie", "no-pie", "static-pie", "rdynamic", "s", "nostartfiles", "static-libgcc",
                    "shared-libgcc"] in
      def : F<name>;
    foreach name = ["Xlinker", "z", "u", "e", "rpath"] in
      def : Separate<["-"], name>;
    foreach name = ["T", "B"] in
      def : JS<name>;
  }
  def Wa : CommaJoined<["-"], "Wa,">;

  let Group = ToolchainQuery in {
    foreach name = ["dumpmachine", "dumpversion"] in
      def : F<name>;
    def : Joined<["-", "--"], "print-">;
  }

  let Group = Ignored in {
    foreach name = ["pipe", "m64", "Qunused-arguments", "fstrict-overflow", "fhosted",
                    "grecord-gcc-switches", "gz", "mno-omit-leaf-frame-pointer",
                    "momit-leaf-frame-pointer"] in
      def : F<name>;
    foreach name = ["asynchronous-unwind-tables", "unwind-tables", "exceptions", "ident", "plt",
                    "semantic-interposition", "unroll-loops", "tree-vectorize", "vectorize",
                    "slp-vectorize", "inline-functions", "lto", "fat-lto-objects", "addrsig",
                    "integrated-as", "merge-constants", "strength-reduce", "expensive-optimizations",
                    "trapping-math", "caret-diagnostics", "show-column", "diagnostics-show-option",
                    "math-errno", "cf-protection", "optimize-sibling-calls"] in {
      def : F<"f" # name>;
      def : F<"fno-" # name>;
    }
    foreach name = ["flto=", "fcf-protection=", "fmessage-length=", "fdebug-prefix-map=",
                    "ffile-prefix-map=", "falign-functions=", "falign-loops=", "frandom-seed=",
                    "fexcess-precision=", "mbranch-protection=", "mfpmath=sse"] in
      def : J<name>;
    def : Separate<["--"], "param">;
    def : LongJ<"param=">;
  }
}
