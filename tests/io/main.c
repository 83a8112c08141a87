#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        lines_case, sources_case, sinks_case, replacement_case, NULL,
    };
    return run_cases("io", cases);
}
