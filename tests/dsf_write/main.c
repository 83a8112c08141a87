#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        editing_case, limits_case, paths_case, random_case, text_case, NULL,
    };
    return run_cases("dsf_write", cases);
}
