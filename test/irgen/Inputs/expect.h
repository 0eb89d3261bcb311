// For the programs that test themselves: a false expectation prints its line and fails the run.

int printf(const char *, ...);
int memcmp(const void *, const void *, __SIZE_TYPE__);
_Noreturn void exit(int);

#define EXPECT(...)                                                                                \
  ((__VA_ARGS__) ? (void)0 : (printf("line %d: %s\n", __LINE__, #__VA_ARGS__), exit(1)))

// The same value, but hidden from constant folding.
#define OPAQUE(x)                                                                                  \
  ({                                                                                               \
    volatile __auto_type hidden = (x);                                                             \
    hidden;                                                                                        \
  })
