// The SysY library's timers, and their report on standard error at exit:
//
//   Timer@0012-0034: 0H-0M-1S-234us
//   TOTAL: 0H-0M-1S-234us

#include "Libc.h"
#include "Runtime.h"

struct Region {
  int FirstLine, LastLine;
  long long Microseconds;
};

static struct Region *Regions;
static size_t RegionCount, Capacity;
static long long Total;

static int Running, StartLine;
static long long StartTime;

static long long now() {
  struct timespec Time;
  clock_gettime(CLOCK_MONOTONIC, &Time);
  return Time.tv_sec * 1000000LL + Time.tv_nsec / 1000;
}

static void remember(struct Region Timed) {
  if (RegionCount == Capacity) {
    struct Region *Larger = realloc(Regions, (Capacity * 2 + 16) * sizeof(struct Region));
    if (!Larger)
      return;
    Regions = Larger;
    Capacity = Capacity * 2 + 16;
  }
  Regions[RegionCount++] = Timed;
}

static void start(int Line) {
  Running = 1;
  StartLine = Line;
  StartTime = now();
}

static void stop(int Line) {
  if (!Running)
    return;
  Running = 0;
  struct Region Timed = {StartLine, Line, now() - StartTime};
  Total += Timed.Microseconds;
  remember(Timed);
}

REPLACEABLE void _sysy_starttime(int Line) { start(Line); }
REPLACEABLE void _sysy_stoptime(int Line) { stop(Line); }

// Called by their plain names, the timers are told no line.
REPLACEABLE void starttime() { start(0); }
REPLACEABLE void stoptime() { stop(0); }

static void printDuration(long long Microseconds) {
  long long Seconds = Microseconds / 1000000;
  fprintf(stderr, "%lldH-%lldM-%lldS-%lldus\n", Seconds / 3600, Seconds / 60 % 60, Seconds % 60,
          Microseconds % 1000000);
}

[[gnu::destructor]] void _sysy_report() {
  // Where both streams go to one place, the report comes after the program's output.
  fflush(nullptr);
  for (size_t I = 0; I < RegionCount; ++I) {
    fprintf(stderr, "Timer@%04d-%04d: ", Regions[I].FirstLine, Regions[I].LastLine);
    printDuration(Regions[I].Microseconds);
  }
  fprintf(stderr, "TOTAL: ");
  printDuration(Total);
}
