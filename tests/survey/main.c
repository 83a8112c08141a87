#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        measure_case,
        zones_case,
        NULL,
    };
    return run_cases("survey", cases);
}
