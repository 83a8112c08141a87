#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        lines_case,
        NULL,
    };
    return run_cases("io", cases);
}
