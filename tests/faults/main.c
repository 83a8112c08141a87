#include "cases.h"

#include "trial.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {airports_case, apz_case,   building_case, files_case,
                                            handles_case,  packs_case, terrain_case,  NULL};
    begin_tally();
    int status = run_cases("faults", cases);
    print_tally();
    return status;
}
