// Attributes, and what each shows of its arguments.

int target_function(void) { return 0; }
int other_name(void) __attribute__((alias("target_function"), weak));
int labelled __asm__("label");
_Alignas(16) int by_value;
#ifndef ONLY_WHAT_JSON_CARRIES
_Alignas(long) int by_type;
#endif
int by_attribute __attribute__((__aligned__(2 * 4))), largest __attribute__((aligned));
struct __attribute__((packed, aligned(2))) tight { char c; int i __attribute__((packed)); };
#ifndef ONLY_WHAT_JSON_CARRIES
#pragma pack(push, 2)
struct packed { char c; int i; };
#pragma pack(pop)
#endif
typedef union { int *i; long *l; } either __attribute__((transparent_union));
typedef int loose __attribute__((may_alias, nodebug));
enum __attribute__((packed)) narrow { old __attribute__((deprecated)) };

void *allocate(int, int) __attribute__((malloc, alloc_size(1, 2), alloc_align(2), returns_nonnull));
void *allocate(int, int);
void *one(int) __attribute__((alloc_size(1), warn_unused_result, nothrow, leaf));
int say(const char *, ...) __attribute__((__format__(__printf__, 1, 2), nonnull(1), sentinel));
int list(char *, char *, ...) __attribute__((nonnull(1, 2), sentinel(1, 1)));
char *translate(const char *p __attribute__((nonnull))) __attribute__((format_arg(1), nonnull));
_Noreturn void stop(void);
void halt(void) __attribute__((noreturn, cold));
int pure(void) __attribute__((pure, hot, noinline, flatten, no_instrument_function));
int constant(void) __attribute__((const, returns_twice));
#ifndef ONLY_WHAT_JSON_CARRIES
int tuned(void) __attribute__((target("sse2")));
#endif
extern inline __attribute__((always_inline, gnu_inline, artificial)) void inlined(void) {}
__attribute__((constructor, used, retain)) static void before(void) {}
__attribute__((destructor(200), section(".text.after"))) static void after(void) {}
__attribute__((constructor(300))) static void later(void) {}
void gone(void) __attribute__((deprecated("why"), visibility("hidden")));
void slow(void) __attribute__((optnone));
void never(void) __attribute__((unavailable("no")));
void wrong(void) __attribute__((error("e")));
void doubtful(void) __attribute__((warning("w")));
__thread int local __attribute__((tls_model("initial-exec")));
int shared __attribute__((common)), own __attribute__((nocommon));
char bytes[2] __attribute__((nonstring));
#pragma weak feeble
int feeble;

void release(int *);
void body(int n __attribute__((unused))) {
  int guarded __attribute__((cleanup(release))) = sizeof(struct tight);
  switch (n) {
  case 0:
    __attribute__((fallthrough));
  default:
  unused: __attribute__((unused));
  }
}
