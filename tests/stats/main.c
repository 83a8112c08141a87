#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        sums_case,
        words_case,
        NULL,
    };
    return run_cases("stats", cases);
}
