#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {order_case, airports_case, resources_case, NULL};
    return run_cases("packs", cases);
}
