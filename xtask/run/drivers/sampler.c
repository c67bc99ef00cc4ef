// Says where a slow C or C++ solution is, 50 times a second. The sanitizer knows the lines.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unwind.h>

#ifdef __cplusplus
extern "C" {
#endif

void __sanitizer_symbolize_pc(void *address, const char *format, char *places, size_t size);

// A sample in the middle of a sanitizer's report would wait for its lock for ever.
void __asan_on_error(void) { signal(SIGPROF, SIG_IGN); }
void __ubsan_on_report(void) { signal(SIGPROF, SIG_IGN); }

#ifdef __cplusplus
}
#endif

static _Unwind_Reason_Code show_if_own(struct _Unwind_Context *frame, void *unused) {
    static char places[1 << 14];
    // The sanitizer steps back from a return address, which that of an interrupted frame is not.
    int is_interrupted;
    char *address = (char *)_Unwind_GetIPInfo(frame, &is_interrupted);
    __sanitizer_symbolize_pc(address + is_interrupted, "%s:%l", places, sizeof places);
    // There is one for each inlined call.
    for (const char *place = places; *place; place += strlen(place) + 1) {
        if (strstr(place, "solution.")) {
            fprintf(stderr, "still at %s\n", place);
            return _URC_END_OF_STACK;
        }
    }
    (void)unused;
    return _URC_NO_REASON;
}

static void sample(int number) {
    const struct itimerval once = {{0, 0}, {0, 20000}};
    if (number == SIGPROF) _Unwind_Backtrace(show_if_own, NULL);
    setitimer(ITIMER_PROF, &once, NULL);
}

__attribute__((constructor(101))) static void start(void) {
    if (getenv("JUDGE_SAMPLE")) {
        signal(SIGPROF, sample);
        sample(0);
    }
}
