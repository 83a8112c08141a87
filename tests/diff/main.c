#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {changes_case, noticed_case, packs_case, NULL};
    return run_cases("diff", cases);
}
