#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {trip_case, damage_case, index_case, NULL};
    return run_cases("apz", cases);
}
