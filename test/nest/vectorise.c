// RUN: %ir %s | %sysu-opt -passes='%canonical,sysu-nest-vectorise,verify' %remarks \
// RUN:   | FileCheck %s --implicit-check-not=rewrote

float In[500][500], Out[500][500], Filter[500];

void filter(int n, int taps, int i) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: vectorised a loop
  for (int j = 0; j < n; j++) {
    float sum = 0;
    for (int k = 0; k < taps; k++)
      if (In[i][j + k] > 0)
        sum += In[i][j + k] * Filter[k];
    Out[i][j] = sum;
  }
}

void knapsack(int *best, int capacity, int weight, int value) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: vectorised a loop
  for (int room = capacity; room >= weight; room--)
    if (best[room] < best[room - weight] + value)
      best[room] = best[room - weight] + value;
}

void row_of_an_edit_distance(int *row, const int *above, const char *text, char letter, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} rewrote
  // CHECK: vectorised a loop
  for (int j = 1; j <= n; j++) {
    int replace = above[j - 1] + (text[j] != letter), insert = row[j - 1] + 1;
    row[j] = replace < insert ? replace : insert;
  }
}

void running_float_sum_keeps_its_order(float *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int j = 1; j < n; j++)
    a[j] += a[j - 1];
}

void column_needs_the_one_before(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int j = 1; j < n; j++) {
    float sum = Out[0][j - 1];
    for (int k = 0; k < n; k++)
      sum += In[k][j];
    Out[0][j] = sum;
  }
}

void distance_is_known_to_be_short(int *a, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 2; i < n; i++)
    a[i] += a[i - 2] * a[i - 1];
}

void llvm_can_do_this(float *a, const float *b, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} kept the nest: no legal transformation
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
