#include "party.h"

int main(void) {
    test_arguments();
    test_copies();
    test_journey();
    test_threads();
    puts("The C tests pass.");
    return 0;
}
