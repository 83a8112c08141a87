#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {tiles_case,   airports_case, trips_case,
                                            cutting_case, packs_case,    NULL};
    return run_cases("build", cases);
}
