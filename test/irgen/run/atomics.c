// Atomic types and builtins, and thread-local variables.
// RUN: sysu-cc -w -O0 %s -pthread -latomic -o %t && %t
// RUN: sysu-cc -w -O2 %s -pthread -latomic -o %t && %t

#include "../Inputs/expect.h"
#include <pthread.h>
#include <stdatomic.h>

enum { Threads = 4, Rounds = 20000 };
static _Atomic int counter;
static _Atomic double total;
static long synchronised;
static _Thread_local int own = 5;

static void *work(void *unused) {
  for (int i = 0; i < Rounds; i++) {
    counter++;
    total += 0.5;
    __sync_fetch_and_add(&synchronised, 2);
    own++;
  }
  EXPECT(own == Rounds + 5);
  return 0;
}

static void operators(void) {
  _Atomic unsigned char byte = 250;
  EXPECT((byte += 10) == 4 && (byte *= 3) == 12 && (byte <<= 5) == 128 && byte-- == 128);
  _Atomic _Bool flag = 0;
  EXPECT(flag++ == 0 && ++flag == 1 && (flag ^= 1) == 0);
  int array[4];
  int *_Atomic p = array;
  EXPECT(++p == array + 1 && p++ == array + 1 && atomic_fetch_sub(&p, 2) == array + 2);
  _Atomic long double real = 1;
  _Atomic _Complex float z = 1;
  EXPECT((real /= 4) == 0.25 && (z *= 2i) == 2i && p == array);
}

#define RECORD(size)                                                                               \
  do {                                                                                             \
    struct bytes {                                                                                 \
      char at[size];                                                                               \
    } one = {{1}}, two = {{[size - 1] = 2}}, seen = two;                                           \
    _Atomic struct bytes shared = one;                                                             \
    EXPECT(!atomic_compare_exchange_strong(&shared, &seen, two) && seen.at[0] == 1);               \
    EXPECT(atomic_compare_exchange_strong(&shared, &seen, two));                                   \
    EXPECT(atomic_exchange(&shared, one).at[size - 1] == 2);                                       \
    shared = two;                                                                                  \
    seen = shared;                                                                                 \
    EXPECT(seen.at[size - 1] == 2);                                                                \
  } while (0)

static void builtins(void) {
  int n = 12, old = 0, other = 7;
  EXPECT(__atomic_fetch_and(&n, 6, __ATOMIC_RELAXED) == 12 && __atomic_or_fetch(&n, 1, OPAQUE(0)) == 5);
  EXPECT(__atomic_nand_fetch(&n, 4, __ATOMIC_ACQ_REL) == ~4 && __sync_xor_and_fetch(&n, -1) == 4);
  EXPECT(!__atomic_compare_exchange_n(&n, &old, 9, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED) && old == 4);
  __atomic_exchange(&n, &other, &old, __ATOMIC_SEQ_CST);
  EXPECT(__sync_val_compare_and_swap(&n, 7, 8) == 7 && !__sync_bool_compare_and_swap(&n, 7, 9));
  EXPECT(__sync_lock_test_and_set(&n, 1) == 8);
  __sync_lock_release(&n);
  __atomic_load(&n, &old, __ATOMIC_ACQUIRE);
  int *p = &n;
  EXPECT(old == 0 && __atomic_add_fetch(&p, sizeof n, __ATOMIC_RELAXED) == &n + 1);

  atomic_flag flag = ATOMIC_FLAG_INIT;
  EXPECT(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  char lock = 1;
  __atomic_clear(&lock, __ATOMIC_RELEASE);
  atomic_thread_fence(memory_order_seq_cst);
  EXPECT(!__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE) && atomic_is_lock_free(&counter));
}

int main(void) {
  pthread_t threads[Threads];
  for (int i = 0; i < Threads; i++)
    pthread_create(&threads[i], 0, work, 0);
  for (int i = 0; i < Threads; i++)
    pthread_join(threads[i], 0);
  EXPECT(counter == Threads * Rounds && total * 2 == counter && synchronised == 2 * counter && own == 5);
  operators();
  RECORD(3);
  RECORD(16);
  RECORD(24);
  builtins();
}
