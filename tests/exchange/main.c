#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {geojson_in_case, geojson_out_case, geojson_tile_case,
                                            engines_case, NULL};
    return run_cases("exchange", cases);
}
