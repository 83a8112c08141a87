#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {features_case, NULL};
    return run_cases("features", cases);
}
