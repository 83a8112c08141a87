#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        escape_case, number_case, pipeline_case, context_case, NULL,
    };
    return run_cases("base", cases);
}
