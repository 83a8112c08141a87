#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {rules_case, tiles_case, traffic_case, NULL};
    return run_cases("check", cases);
}
