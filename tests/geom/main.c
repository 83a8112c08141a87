#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        cubic_case,   length_case, flatten_case, intersect_case, offset_case, earth_case,
        recipes_case, ribbon_case, fit_case,     refusals_case,  NULL,
    };
    return run_cases("geom", cases);
}
