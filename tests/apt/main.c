#include "cases.h"

int main(void)
{
    static TCase *(*const cases[])(void) = {
        airport_case, document_case, editing_case, kinds_case,  listing_case,
        migrate_case, pass_case,     quick_case,   reader_case, saving_case,
        schema_case,  writer_case,   NULL,
    };
    return run_cases("apt", cases);
}
