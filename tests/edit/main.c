#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        refit_case,
        NULL,
    };
    return run_cases("edit", cases);
}
