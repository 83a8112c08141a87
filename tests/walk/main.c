#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {walk_case, zips_case, NULL};
    return run_cases("walk", cases);
}
