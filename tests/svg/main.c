#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {svg_syntax_case, svg_in_case, svg_out_case, NULL};
    return run_cases("svg", cases);
}
