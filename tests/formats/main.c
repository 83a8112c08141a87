#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {recognise_case, NULL};
    return run_cases("formats", cases);
}
