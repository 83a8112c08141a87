#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        planes_case,  reader_case,   damage_case, curves_case,
        migrate_case, optimize_case, text_case,   NULL,
    };
    return run_cases("dsf", cases);
}
