#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        features_case,
        walk_case,
        NULL,
    };
    return run_cases("scenery", cases);
}
