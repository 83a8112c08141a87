#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {meshes_case, elevations_case, rasters_case, NULL};
    return run_cases("terrain", cases);
}
