#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        builder_case,
        NULL,
    };
    return run_cases("path", cases);
}
